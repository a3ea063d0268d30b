#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/plan_cut.h"
#include "scene/shards.h"

namespace shatter {

/// What a list of levels applies to.
struct LevelScope {
  std::string key = "fracture";  ///< Where the recipe has them.
  std::vector<bool> parts;       ///< Per part: whether they cut it. Empty for all.

  /// Per object: the volume among which the first level's `shards` are shared, since an object of
  /// the file may be several of the fracture. Empty if each piece gets them all.
  std::vector<double> whole_volumes;
};

/// Cuts by each level in turn, passing over a first one of `islands`. It leaves the bonds stale.
void cut_levels(Fracture& fracture, std::span<const FractureLevel> levels, const LevelScope& scope,
                const CutContext& context, Warnings& warnings);

/// The plan of a first level for a fracture of one shard.
[[nodiscard]] PlannedCut plan_first_cut(const Fracture& whole, const FractureLevel& level,
                                        const CutContext& context);

}  // namespace shatter
