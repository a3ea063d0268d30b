find_package(GIF REQUIRED GLOBAL)

shatter_module(preview USES emit read LINK GIF::GIF)
