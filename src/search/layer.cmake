wp_layer(search USES support logic program trace smt kernel obstacle linear shape entail learn)
