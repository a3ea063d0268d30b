find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

shatter_module(base LINK TBB::tbb nlohmann_json::nlohmann_json PkgConfig::XXHASH PkgConfig::utf8proc)
target_link_libraries(shatter_base PUBLIC fmt::fmt)
