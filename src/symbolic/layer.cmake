wp_layer(symbolic USES support logic program smt interpret linear shape numeric)
