#pragma once

#include "scene/shard_mesh.h"
#include "scene/shards.h"

namespace shatter {

/// In the parts that ask for it, blends each vertex of a cut face toward the colour of the nearest
/// original surface of that part: its material's, vertices' and texture's together. The whole
/// colour is then in the vertices, and the interior material is white.
void take_surface_colors(const Fracture& fracture, ShardMeshes& meshes);

}  // namespace shatter
