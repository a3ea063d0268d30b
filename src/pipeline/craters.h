#pragma once

#include <span>
#include <vector>

#include "physics/options.h"
#include "scene/shards.h"

namespace shatter {

struct CutContext;

/// Where a bullet first meets the intact model. A bullet is too light to free a whole shard, so
/// what it knocks out is cut beforehand.
struct Crater {
  Index projectile = 0;
  double delay = 0;  ///< s from its launch.
  Vec3 at, normal;
  Sphere bowl;
};

/// For each projectile that is fast and small, and strikes a brittle part that `[dynamic]` does
/// not cut.
[[nodiscard]] std::vector<Crater> find_craters(const Fracture& fracture, const CutContext& context);

/// Cuts each crater into chips, and leaves the bonds stale.
void cut_craters(Fracture& fracture, std::span<const Crater> craters, const CutContext& context);

}  // namespace shatter
