wp_layer(interpret USES support logic program smt)
