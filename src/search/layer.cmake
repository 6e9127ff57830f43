wp_layer(search USES support logic program trace smt kernel shape)
