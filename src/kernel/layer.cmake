wp_layer(kernel USES support logic program trace smt)
