#pragma once

#include "base/value.h"
#include "jobs/playable.h"
#include "simplify/levels.h"

namespace shatter {

/// The lighter meshes that the recipe asks for. It sets the manifest's figures on them.
[[nodiscard]] DetailLevels drawn_levels(const Job& job, const MovingModel& model, Value& manifest);

/// Only positions: per shard, all that any level draws, for the encoder to keep within tolerance.
[[nodiscard]] ShardMeshes all_positions(const ShardMeshes& exact, const DetailLevels& levels);

}  // namespace shatter
