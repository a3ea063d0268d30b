#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/value.h"
#include "read/input_files.h"
#include "recipe/override.h"
#include "recipe/recipe.h"

namespace shatter {

/// One bake of a batch, and what has become of it.
struct BatchItem {
  enum class Status { pending, skipped, baked, failed };

  std::string path;  ///< Of its recipe or mesh.
  std::string name;
  Overrides overrides;
  std::optional<Recipe> recipe;  ///< Empty if it is broken.
  InputFiles files;              ///< What loading the recipe read.

  Status status = Status::pending;
  double seconds = 0;
  int exit_code = 0;
  std::string error;
  Value figures;  ///< The bake's report or manifest figures, once it is baked or skipped.
};

[[nodiscard]] std::string_view name_of(BatchItem::Status status);

/// The recipes and meshes that `operands` name, each once. A folder stands for the recipes in it
/// and below, and any other file is a list of paths, one a line and relative to the list.
[[nodiscard]] std::vector<std::string> batch_inputs(const std::vector<std::string>& operands,
                                                    InputFiles& lists);

/// Loads each recipe, and sorts them by name. A broken one has failed already.
[[nodiscard]] std::vector<BatchItem> plan_batch(const std::vector<std::string>& inputs,
                                                const Overrides& overrides);

/// Makes the item emit a sheet and a page too, unless it has a picture already.
void ask_for_picture(BatchItem& item);

/// Marks as skipped the pending items whose output in `folder` is up to date.
void skip_current(std::vector<BatchItem>& items, const std::string& folder);

}  // namespace shatter
