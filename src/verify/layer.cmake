wp_layer(verify USES support logic program smt kernel obstacle interpret shape search refute)
