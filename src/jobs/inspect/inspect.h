#pragma once

#include <string>

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// What is wrong with a mesh, and what repair would do.
struct Inspection {
  Value report;
  std::string text;   ///< The same, for people.
  OutputFiles marks;  ///< NAME.marks.obj and NAME.marks.mtl, if they were wanted.
};

/// Of a recipe's mesh. A mesh that the recipe's repair would refuse is no error here.
[[nodiscard]] Inspection inspect(InputFiles& files, const Recipe& recipe, bool with_marks,
                                 Warnings& warnings);

}  // namespace shatter
