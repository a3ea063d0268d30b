find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

shatter_module(read USES geometry LINK PkgConfig::XXHASH)
