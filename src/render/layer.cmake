wp_layer(render USES support logic program trace kernel interpret verify
         PRIVATE_LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(wp_render PRIVATE WP_VERSION="${PROJECT_VERSION}")
wp_embed(wp_render FILE preamble.tex FUNCTION wp::render::assets::latex_preamble)
