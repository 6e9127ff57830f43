wp_layer(harness USES support program c interpret)
