#pragma once

#include "base/value.h"
#include "jobs/playable.h"
#include "simplify/levels.h"

namespace shatter {

/// The lighter meshes that the recipe asks for, and the main mesh too if it bends. It sets the
/// manifest's figures on them.
[[nodiscard]] DetailLevels drawn_levels(const Job& job, const MovingModel& model, Value& manifest);

/// The main mesh with the vertices of every level, for the encoder to keep within tolerance.
[[nodiscard]] ShardMeshes all_vertices(const ShardMeshes& exact, const DetailLevels& levels);

}  // namespace shatter
