#pragma once

#include "physics/options.h"
#include "recipe/tables/fracture_keys.h"

namespace shatter {

/// The keys of `[dynamic]`.
void dynamic_keys(Keys& keys, DynamicLimits& limits, FractureLevel& struck);

/// Adds the tables that say how a model moves, from `[simulation]` to `[dynamic]`, to the top level
/// of a recipe. `struck` is the pattern of `[dynamic]`.
void motion_keys(Keys& keys, SimulationOptions& options, FractureLevel& struck);

}  // namespace shatter
