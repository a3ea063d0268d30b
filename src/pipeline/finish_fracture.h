#pragma once

#include <span>

#include "pipeline/plan_cut.h"
#include "scene/shards.h"

/// What comes before and after the levels, however the model was taken.
namespace shatter {

/// Sets Shard::grain in the parts that have one: the axis of their `grain` pattern if that is
/// given, and otherwise the length of each piece.
void find_grain(Fracture& fracture, std::span<const FractureLevel> levels,
                const CutContext& context);

/// Cuts the snap lines, craters and chips, and finds the bonds with the strengths that joints give.
/// Warns of a joint that sets none.
void finish_fracture(Fracture& fracture, const CutContext& context, Warnings& warnings);

}  // namespace shatter
