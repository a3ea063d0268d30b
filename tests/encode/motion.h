#pragma once

#include <functional>

#include "encode/encode.h"
#include "encode/gpu.h"

namespace shatter::testing {

inline constexpr Vec3 earth_gravity{0, -9.81, 0};

/// Touching cubes in a row along X, of length 1 in all, whose motion is known in closed form.
struct CubeRow {
  Fracture fracture;  ///< Only bonds and cracks: number i joins cubes i and i + 1.
  ShardMeshes meshes;
  Tracks tracks;
  std::vector<GpuVertex>
      vertices;  ///< Eight for each cube: first four at low X, then four at high.

  /// Everything still.
  CubeRow(Index count, int frame_count, const Vec3& origin = {});

  /// Calls `pose_at(shard, pivot, seconds)` for every frame after the first.
  void move(const std::function<Pose(Index, const Vec3&, double)>& pose_at);

  /// Each cube flies off and tumbles, and stops dead after `flight` seconds.
  void scatter(std::uint64_t seed, double speed = 4, double flight = 0.8);

  /// The row spins and falls as one chunk. At `frame` its halves part, each still a chunk.
  void fall_and_split(int frame);

  [[nodiscard]] Encoded encoded(const EncodeOptions& options) const;

  /// Where the simulation has a vertex.
  [[nodiscard]] Vec3 true_position(std::size_t vertex, int frame) const;

  /// The largest distance between what a GPU plays and the simulation, over all frames.
  [[nodiscard]] double error_on(const GpuPlayer& gpu) const;
};

}  // namespace shatter::testing
