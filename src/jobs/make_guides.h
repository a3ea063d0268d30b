#pragma once

#include "jobs/load/load_settings.h"
#include "scene/guides.h"

namespace shatter {

/// Where a recipe's anchors, regions, forces, balls and mesh colliders are, and how its bonds fare.
/// `options` has its meshes loaded and its ranges drawn. `motion` is null for a fracture.
[[nodiscard]] Guides make_guides(Recipe recipe, const SimulationOptions& options,
                                 const Fracture& fracture, const Motion* motion);

}  // namespace shatter
