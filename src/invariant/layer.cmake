wp_layer(invariant USES support logic program smt kernel shape entail search verify render)
