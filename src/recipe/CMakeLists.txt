find_package(tomlplusplus REQUIRED)

shatter_module(recipe USES read repair pattern stress physics encode emit preview
               LINK tomlplusplus::tomlplusplus)

# Nothing here is hot, and the tables of keys build much sooner unoptimized.
target_compile_options(shatter_recipe PRIVATE -O0)
