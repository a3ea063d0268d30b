#pragma once

#include "base/warnings.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// Loads what cutting needs besides the model: the files of each level and of the material, and the
/// mesh of every zone in the recipe.
void load_recipe_files(Recipe& recipe, InputFiles& files, Warnings& warnings);

}  // namespace shatter
