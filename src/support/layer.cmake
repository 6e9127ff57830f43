wp_layer(support PRIVATE_LIBRARIES spdlog::spdlog Threads::Threads)
