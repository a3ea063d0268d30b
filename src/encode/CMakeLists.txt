shatter_module(encode USES base image geometry scene)
shatter_embed(shatter_encode playback_shader "${PROJECT_SOURCE_DIR}/shaders/playback" *)
