wp_layer(refute USES support logic program smt interpret linear symbolic merge divergence)
