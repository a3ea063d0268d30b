#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "encode/played_pose.h"
#include "scene/shard_mesh.h"
#include "scene/tracks.h"

// The blends of a bake that bends. They follow the cracks' frames in the texture, as more words of
// the same list. shaders/playback/blend.glsl reads them.

namespace shatter {

/// The layout's version in a texture that has them.
inline constexpr std::uint32_t bending_version = 2;

/// An influence keeps its shard in this many bits, and its weight above them.
inline constexpr int influence_shard_bits = 17;

inline constexpr int arm_exponent_bias = 64;

/// The whole list: `crack_frames`, or zeros if that is empty; the address of each blend; the
/// blends; and the number of cracks.
[[nodiscard]] std::vector<int> with_blend_table(std::vector<int> crack_frames,
                                                const ShardMeshes& meshes, const Tracks& tracks);

/// Mixes poses as the shader does.
class PoseMixer {
 public:
  /// For a vertex of `shard`, whose pose is `own`.
  PoseMixer(Index shard, const PlayedPose& own, double frame, int arm_exponent);

  /// `tears_at` is the first frame at which it no longer counts.
  void add(const Influence& influence, int tears_at, const PlayedPose& pose);

  [[nodiscard]] PlayedPose mixed() const;

 private:
  Index shard_;
  PlayedPose own_;
  double frame_;
  double arm_unit_;
  std::optional<PlayedPose> first_;
  Quat turn_{0, 0, 0, 0}, dual_{0, 0, 0, 0};
  Vec3 arms_, turned_arms_;
  double total_ = 0;
};

/// Those that were simulated, of every shard.
[[nodiscard]] std::vector<PlayedPose> true_poses(const Tracks& tracks, int frame);

/// For a vertex of `shard`. `poses` are those of every shard at `frame`.
[[nodiscard]] PlayedPose blended_pose(Index shard, const Blend& blend, const Tracks& tracks,
                                      int frame, std::span<const PlayedPose> poses);

/// The first frame at which an influence no longer counts, or the frame count.
[[nodiscard]] inline int tearing_frame(const Influence& influence, const Tracks& tracks) {
  return influence.bond == no_index ? tracks.frame_count : tracks.break_frames[influence.bond];
}

}  // namespace shatter
