wp_layer(program USES support logic)
