#pragma once

#include "jobs/load/load_model.h"
#include "recipe/recipe.h"

namespace shatter {

/// Reads the recipe's model, gives its objects to the parts, and repairs each by itself. Sets
/// `part_of` for each solid: the number of its `[[part]]`, or one past the last. Warns of each name
/// that fits nothing.
[[nodiscard]] ModelParts load_parted_model(InputFiles& files, const Recipe& recipe,
                                           std::vector<Index>& part_of, Warnings& warnings);

}  // namespace shatter
