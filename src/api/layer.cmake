# The headers in include/ are the ones that users get.
wp_layer(api USES support syntax certificate verify abduce render EXCEPT "^include/")
target_include_directories(wp_api PUBLIC ${CMAKE_CURRENT_LIST_DIR}/include)
