wp_layer(abduce USES support logic program syntax smt interpret linear shape symbolic learn verify)
