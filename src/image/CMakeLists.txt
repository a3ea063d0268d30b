find_package(PkgConfig REQUIRED)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(WEBP REQUIRED IMPORTED_TARGET GLOBAL libwebp)

shatter_module(image USES base LINK PkgConfig::DEFLATE PkgConfig::STB PkgConfig::WEBP)
