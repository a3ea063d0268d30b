#pragma once

#include <string>

#include "base/warnings.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// A commented recipe that brings down `recipe.input`, read as `recipe.model` says. It has a part
/// for each material, with a substance that is guessed from names and transparency. `input` is how
/// it spells the model's path.
[[nodiscard]] std::string starter_recipe(InputFiles& files, const Recipe& recipe,
                                         const std::string& input, Warnings& warnings);

}  // namespace shatter
