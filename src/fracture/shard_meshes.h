#pragma once

#include "scene/shard_mesh.h"
#include "scene/shards.h"

namespace shatter {

/// Gives each shard the normals, UVs, colours and materials of its source. Cut faces get their
/// part's interior, unless the source has an interior of its own. The skin is made whole first.
[[nodiscard]] ShardMeshes shard_meshes(const Fracture& as_cut);

}  // namespace shatter
