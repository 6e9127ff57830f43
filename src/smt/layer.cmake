wp_layer(smt USES support logic PRIVATE_LIBRARIES PkgConfig::Z3 Threads::Threads)
