find_package(GIF REQUIRED GLOBAL)

shatter_module(preview USES base image geometry scene read encode emit LINK GIF::GIF)
shatter_embed(shatter_preview viewer_file "${PROJECT_SOURCE_DIR}/shaders/viewer" *)
