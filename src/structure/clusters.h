#pragma once

#include <algorithm>

#include "structure/bond_graph.h"

namespace shatter {

/// Gathers the shards of a chunk, which must be in rising order, into about `most` compact groups
/// that hold together. No group spans two objects, and an anchored shard stays alone. A chip joins
/// a shard that it is bonded to. Returns the group of each, numbered from 0.
[[nodiscard]] std::vector<Index> cluster_shards(const BondGraph& graph,
                                                std::span<const Index> chunk, std::size_t most);

/// The place of a shard in such a chunk.
[[nodiscard]] inline Index place_in(std::span<const Index> chunk, Index shard) {
  return static_cast<Index>(std::ranges::lower_bound(chunk, shard) - chunk.begin());
}

}  // namespace shatter
