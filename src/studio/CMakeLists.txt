shatter_module(studio USES base platform image geometry scene read encode emit preview outputs recipe jobs)
shatter_embed(shatter_studio studio_file "${PROJECT_SOURCE_DIR}/shaders/studio" *)

# For the same reasons as in src/recipe.
target_compile_options(shatter_studio PRIVATE -O1)
