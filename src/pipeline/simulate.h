#pragma once

#include "base/progress.h"
#include "base/warnings.h"
#include "fracture/shards.h"
#include "physics/simulation.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

/// Loads the meshes of colliders, and the files of the pattern of `[dynamic]`.
void load_simulation_files(Recipe& recipe, InputFiles& files, Warnings& warnings);

/// Runs the recipe's simulation. With `[dynamic]`, it also cuts `fracture` where it is hit, and the
/// result is about the shards that it has at the end.
[[nodiscard]] Simulation simulate(Fracture& fracture, const Recipe& recipe,
                                  const Progress& progress, Warnings& warnings);

}  // namespace shatter
