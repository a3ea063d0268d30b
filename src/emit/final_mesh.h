#pragma once

#include "encode/animation.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// The meshes as the shader draws them in the last frame, without the faces that it collapses.
[[nodiscard]] ShardMeshes final_meshes(const ShardMeshes& meshes, const Animation& animation);

}  // namespace shatter
