#pragma once

#include <string>

#include "base/output_file.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// NAME.obj and NAME.mtl: one object, sorted by material, whose UVs hold playback_u and playback_v.
[[nodiscard]] OutputFiles merged_obj_files(const ShardMeshes& meshes, const std::string& name);

/// STEM.obj, STEM.mtl and the materials' images: an object for each shard, with the source's UVs.
[[nodiscard]] OutputFiles shard_obj_files(const ShardMeshes& meshes, const std::string& stem);

}  // namespace shatter
