wp_layer(merge USES support logic program smt interpret linear symbolic)
