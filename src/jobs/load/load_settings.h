#pragma once

#include <vector>

#include "base/warnings.h"
#include "jobs/load/load_model.h"
#include "pipeline/simulate.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// What the stages take from a recipe, with the content of each file that it names.
struct StageSettings {
  std::vector<FractureLevel> levels;
  CutContext context;
  MotionSettings motion;
};

/// Loads all that the recipe names, but its model.
[[nodiscard]] StageSettings load_settings(const Recipe& recipe, InputFiles& files,
                                          Warnings& warnings);

/// The pieces of a model, as a level with the pattern `islands` takes them.
[[nodiscard]] ModelParts load_islands(InputFiles& files, const std::string& path,
                                      const ModelOptions& model, const RepairOptions& repair,
                                      const FractureLevel& level, Warnings& warnings);

}  // namespace shatter
