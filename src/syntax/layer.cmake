wp_layer(syntax USES support logic program shape PRIVATE_LIBRARIES nlohmann_json::nlohmann_json)
wp_embed(wp_syntax FILE library.defs FUNCTION wp::syntax::library_text)
