#pragma once

#include <functional>

#include "read/input_files.h"
#include "recipe/marked_keys.h"
#include "recipe/recipe.h"

namespace shatter {

/// The recipe that `make` gives, with each marker where the recipe's model has it. The model is
/// read only if the recipe names one, and `make` is then called twice.
[[nodiscard]] Recipe with_model_markers(InputFiles& files,
                                        const std::function<Recipe(const MarkerLookup&)>& make);

}  // namespace shatter
