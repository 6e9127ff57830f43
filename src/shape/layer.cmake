wp_layer(shape USES support logic smt linear)
