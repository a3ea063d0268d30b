#pragma once

#include "recipe/key_tree.h"
#include "recipe/recipe.h"

namespace shatter {

/// The top table of a recipe, bound to `recipe`.
[[nodiscard]] Keys keys_of(Recipe& recipe);

/// Every key of a recipe, with its default.
[[nodiscard]] const KeyTree& recipe_key_tree();

}  // namespace shatter
