wp_layer(diagnosis USES support logic program interpret)
