#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "emit/point_table.h"
#include "encode/animation.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// Points spread by area over the cut faces that come into view, earliest first. `crack_frames` is
/// as scene/cracks.h gives it. A row is eight floats: x, y, z, shard, nx, ny, nz, time.
[[nodiscard]] PointTable dust_points(const ShardMeshes& meshes, std::span<const int> crack_frames,
                                     const Animation& animation, int count, std::uint64_t seed);

/// GLSL that places the points. It goes after the decoder.
[[nodiscard]] std::string_view dust_functions();

}  // namespace shatter
