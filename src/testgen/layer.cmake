wp_layer(testgen USES support logic program smt interpret linear symbolic)
