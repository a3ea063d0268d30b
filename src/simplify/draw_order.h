#pragma once

#include "scene/shard_mesh.h"

namespace shatter {

/// Orders each material's triangles so that a GPU finds most vertices already transformed.
void order_for_vertex_cache(ShardMeshes& meshes);

}  // namespace shatter
