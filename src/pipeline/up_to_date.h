#pragma once

#include <optional>
#include <string>

#include "base/value.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// The manifest in `folder`, if baking `recipe` again would only write what is there: the same
/// version made it from the same options and inputs, and its files are whole. Only content counts.
/// `files` holds the record of the recipe's own file.
[[nodiscard]] std::optional<Value> current_manifest(Recipe recipe, InputFiles files,
                                                    const std::string& folder);

}  // namespace shatter
