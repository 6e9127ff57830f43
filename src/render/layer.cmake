wp_layer(render USES support logic program trace kernel obstacle linear smt interpret diagnosis verify
         PRIVATE_LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(wp_render PRIVATE WP_VERSION="${PROJECT_VERSION}")
wp_embed(wp_render FILE latex/preamble.tex FUNCTION wp::render::assets::latex_preamble)
wp_embed(wp_render FILE latex/slides.tex FUNCTION wp::render::assets::slides_preamble)

# The page is one file, so its style and its scripts, in the order in which they load, go inside it.
find_file(DAGRE_JS dagre.min.js REQUIRED PATH_SUFFIXES share/nodejs/dagre/dist
          DOC "dagre.min.js, from Debian's node-dagre-layout or from npm's dagre")
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
set(scripts dom formulas panes verdict source account layout picture list cycles shape tree proof outline run main)
list(TRANSFORM scripts REPLACE ".+" "${page}/\\0.js")
set(page_scripts "")
foreach(script IN LISTS DAGRE_JS scripts)
  file(READ ${script} text)
  string(APPEND page_scripts "<script>\n${text}</script>\n")
endforeach()
file(READ ${page}/page.css page_style)
configure_file(${page}/page.html ${PROJECT_BINARY_DIR}/embedded/page.html @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DAGRE_JS} ${scripts} ${page}/page.css)
wp_embed(wp_render FILE ${PROJECT_BINARY_DIR}/embedded/page.html FUNCTION wp::render::assets::page)
