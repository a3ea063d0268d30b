#pragma once

#include <span>
#include <vector>

#include "cut/region.h"
#include "scene/shards.h"

namespace shatter {

/// The whole solid as a single shard, even if it has several parts.
[[nodiscard]] Fracture unbroken(Solid solid);

/// `piece` as a shard of the same part and object as `like`.
[[nodiscard]] Shard shard_of(const Shard& like, Piece piece, double shell_thickness = 0);

/// A shard to cut, and the regions to cut it with.
struct ShardCut {
  Index shard = 0;
  Regions regions;
  double min_volume = 0;  ///< m^3. Smaller pieces join the sibling that they touch most.
};

/// Replaces each named shard, in place in the order, with the islands of its regions, and finds all
/// bonds again. Returns, for each
/// shard of the result, the index that it or its parent had before.
std::vector<Index> cut_shards(Fracture& fracture, std::span<const ShardCut> cuts, int level);

/// The same, but the bonds and cracks are stale until find_bonds, so that several cuts pay once.
std::vector<Index> replace_shards(Fracture& fracture, std::span<const ShardCut> cuts, int level);

}  // namespace shatter
