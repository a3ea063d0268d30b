#pragma once

#include <functional>

#include "structure/bond_graph.h"

namespace shatter {

/// A blow on a chunk, in the space of the intact model.
struct Shock {
  Vec3 at;
  Index shard = 0;   ///< Where it enters.
  double speed = 0;  ///< m/s
  double mass = 0;   ///< kg behind that speed.

  /// Whether the chunk is free, so that the shock rings in it and does not drain into an anchor.
  bool reflects = false;

  Random random{0};  ///< Picks the ways in which it runs farthest.
};

struct Damage {
  std::vector<Index> shards;  ///< Those that lost a bond, each once.
  double impulse = 0;         ///< N s that the broken bonds took.
};

/// Spreads a shock outward through the shards for which `in_chunk` holds. It slows as it shares its
/// impulse with more mass and spends it on bonds, and it breaks each bond that it outruns. The
/// seams of the first level get the whole of it, and each deeper level what is left.
Damage spread_shock(BondGraph& graph, const Shock& shock,
                    const std::function<bool(Index shard)>& in_chunk, int frame);

}  // namespace shatter
