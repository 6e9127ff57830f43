wp_layer(divergence USES support logic program smt interpret linear numeric symbolic)
