find_package(tomlplusplus REQUIRED)

shatter_module(recipe USES base geometry scene interiors sampling read repair pattern stress physics encode simplify
                           outputs pipeline clips
               LINK tomlplusplus::tomlplusplus)

# Nothing here is hot, and -O1 builds sooner. At -O0 the linker would hand this module's slow copies
# of shared templates, such as std::string's, to the other modules.
target_compile_options(shatter_recipe PRIVATE -O1)
