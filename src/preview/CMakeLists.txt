find_package(GIF REQUIRED GLOBAL)

shatter_module(preview USES emit read LINK GIF::GIF)
shatter_embed(shatter_preview viewer_file "${PROJECT_SOURCE_DIR}/shaders/viewer" *)
