wp_layer(invariant USES support logic program smt kernel entail search verify render)
