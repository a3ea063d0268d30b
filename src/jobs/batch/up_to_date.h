#pragma once

#include <optional>
#include <string>

#include "base/value.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// Reads each mesh that a recipe names, so that `files` records their materials, buffers and
/// images. Only a mesh can tell where those are.
void read_referenced_files(Recipe& recipe, InputFiles& files);

/// The manifest in `folder`, if baking `recipe` again would only write what is there: the same
/// version made it from the same options and inputs, and its files are whole. Only content counts.
/// `files` holds the record of the recipe's own file.
[[nodiscard]] std::optional<Value> current_manifest(Recipe recipe, InputFiles files,
                                                    const std::string& folder);

}  // namespace shatter
