#pragma once

#include <span>

#include "geometry/random.h"
#include "physics/options.h"
#include "scene/motion.h"
#include "scene/shards.h"

namespace shatter {

/// A chip, and how it sets out. Its host and neighbours are shards of the motion that it moves in.
struct ChipStart {
  Index shard = 0;  ///< In the fracture that has the chips.
  Index host = 0;
  std::vector<Index> neighbours;  ///< Across the cracks beside it.

  /// If set, it is thrown from its place in this frame, unless it has left by then.
  std::optional<int> thrown_at;
  Vec3 thrown_velocity;
};

/// Moves chips as particles through a motion that is known, and that they do not change. Each rides
/// its host until a crack beside it opens or the host is jolted. Writes their poses to `tracks`,
/// which is of `fracture`, and returns for each the first frame in which it is loose, or the
/// frame count.
std::vector<int> fly_chips(std::span<const ChipStart> chips, const Fracture& fracture,
                           const Motion& hosts, const SimulationOptions& options,
                           const Random& random, Tracks& tracks);

}  // namespace shatter
