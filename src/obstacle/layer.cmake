wp_layer(obstacle USES program kernel interpret)
