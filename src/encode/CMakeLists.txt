find_package(PkgConfig REQUIRED)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

shatter_module(encode USES geometry LINK PkgConfig::DEFLATE)
shatter_embed(shatter_encode playback_shader "${PROJECT_SOURCE_DIR}/shaders/playback" *)
