#pragma once

#include <functional>

#include "scene/shard_mesh.h"

namespace shatter {

/// Halves each edge for whose two positions `splits` is true, in either order. The surface and its
/// look stay the same, and a closed one stays closed.
void split_edges(ShardMesh& mesh, const std::function<bool(Index, Index)>& splits);

}  // namespace shatter
