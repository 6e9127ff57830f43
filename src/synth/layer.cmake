wp_layer(synth USES support logic program syntax smt interpret explore verify)
