wp_layer(synth USES support logic program syntax smt interpret linear numeric symbolic refute verify)
