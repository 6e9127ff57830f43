wp_layer(abduce USES support logic program syntax c smt interpret linear shape symbolic learn verify)
