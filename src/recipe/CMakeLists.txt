find_package(tomlplusplus REQUIRED)

shatter_module(recipe USES read LINK tomlplusplus::tomlplusplus)

# The tables of keys run once, and build much sooner unoptimized.
file(GLOB tables CONFIGURE_DEPENDS *_keys.cpp)
set_source_files_properties(${tables} PROPERTIES COMPILE_OPTIONS -O0)
