# spdlog and fmt are compiled in: loading them as shared libraries is a fifth of the start-up time.
wp_layer(support PRIVATE_LIBRARIES spdlog::spdlog_header_only fmt::fmt-header-only Threads::Threads)
