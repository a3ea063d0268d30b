#pragma once

#include <cstdint>
#include <optional>

#include "pattern/pattern.h"
#include "pipeline/fracture_level.h"
#include "scene/part.h"
#include "stress/stress.h"

namespace shatter {

/// What a cut needs to know besides its level.
struct CutContext {
  std::uint64_t seed = 1;
  Part part;
  Vec3 gravity;
  std::optional<VoxelLattice> lattice;
};

/// A piece that is about to be cut.
struct CutSubject {
  PatternTarget target;
  bool is_shard = false;   ///< It is not the whole model.
  double noise_share = 1;  ///< Its part of the level's budget of rough triangles.
  std::optional<Impact> impact;
};

struct PlannedCut {
  Regions regions;        ///< With none, the piece stays whole.
  double min_volume = 0;  ///< What the pattern itself takes for a sliver.
  Warnings warnings;
};

/// Fits any pattern but `islands` to one piece, with its noise.
[[nodiscard]] PlannedCut plan_cut(const FractureLevel& level, const CutSubject& subject,
                                  const CutContext& context, const Random& random);

/// Moves a plan's warnings to `warnings`, but not those that another piece has given already.
void take_warnings(PlannedCut& plan, Warnings& warnings);

}  // namespace shatter
