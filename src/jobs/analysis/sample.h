#pragma once

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

struct Sampled {
  OutputFiles files;
  Value report;  ///< The manifest, and the seconds that each stage took.
};

/// Spreads points over the recipe's mesh as its file has it, with no repair.
[[nodiscard]] Sampled sample_model(InputFiles& inputs, const Recipe& recipe, Warnings& warnings);

}  // namespace shatter
