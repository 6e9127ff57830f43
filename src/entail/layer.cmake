wp_layer(entail USES support logic program smt kernel linear shape)
