wp_layer(search USES support logic program trace smt kernel linear shape entail)
