wp_layer(trace USES support PRIVATE_LIBRARIES Boost::headers)
