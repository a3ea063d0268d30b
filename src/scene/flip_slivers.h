#pragma once

#include "scene/shard_mesh.h"

namespace shatter {

/// Turns the edges inside the flat parts of the original surface until their triangles are plump.
/// The shape and its look stay the same. A sliver would fold over as the surface bends.
void flip_slivers(ShardMesh& mesh);

}  // namespace shatter
