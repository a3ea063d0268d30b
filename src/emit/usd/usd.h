#pragma once

#include <string>

#include "base/output_file.h"
#include "base/warnings.h"
#include "scene/shard_mesh.h"
#include "scene/tracks.h"

namespace shatter {

/// STEM.usda and its images: a mesh for each shard, which stays within `tolerance` of the tracks at
/// every frame. A time code is a frame.
[[nodiscard]] OutputFiles usd_files(const std::string& stem, const ShardMeshes& meshes,
                                    const Tracks& tracks, double tolerance, Warnings& warnings);

}  // namespace shatter
