wp_layer(numeric USES support logic smt interpret linear)
