wp_layer(logic USES support PUBLIC_LIBRARIES Boost::headers)
