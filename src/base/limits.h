#pragma once

#include <cstddef>

/// Limits that more than one stage enforces. The others stand beside the code that they protect.
namespace shatter::limits {

inline constexpr std::size_t max_triangles = 20'000'000;  ///< In an input mesh.
inline constexpr int max_shards = 100'000;
inline constexpr int max_frames = 100'000;
inline constexpr std::size_t max_poses = 50'000'000;  ///< Shards times frames.
inline constexpr int max_texture_side = 16'384;

}  // namespace shatter::limits
