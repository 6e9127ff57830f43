wp_layer(learn USES support logic program smt linear shape symbolic)
