wp_layer(explore USES support logic program smt interpret linear shape)
