wp_layer(verify USES support logic program smt kernel interpret shape search refute)
