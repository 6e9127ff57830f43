wp_executable(while_prove certificate verify)
