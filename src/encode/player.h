#pragma once

#include <span>
#include <vector>

#include "encode/animation.h"
#include "encode/direct_layout.h"
#include "encode/packed_layout.h"
#include "encode/played_pose.h"

namespace shatter {

/// Decodes a texture as the shader does, in double precision. Safe to share between threads.
class Player {
 public:
  /// `animation` must outlive the player. This and each call throw an input error if they find the
  /// texture damaged, or at odds with the rest of `animation`.
  explicit Player(const Animation& animation);

  /// `frame` need not be whole, and is held at both ends.
  [[nodiscard]] PlayedPose pose(Index shard, double frame) const;

  /// That of every shard.
  [[nodiscard]] std::vector<PlayedPose> poses(double frame) const;

  /// For a vertex with this U, which may bend. `all` is poses(frame).
  [[nodiscard]] PlayedPose vertex_pose(Index shard, float u, double frame,
                                       std::span<const PlayedPose> all) const;

  [[nodiscard]] bool bends() const { return first_blend_ != no_index; }
  [[nodiscard]] Index first_blend() const { return first_blend_; }

  /// Whether the faces on `crack`, which may be no_index or a blend, are still collapsed.
  [[nodiscard]] bool hides(Index crack, double frame) const;

  [[nodiscard]] int frame_count() const { return animation_.frame_count; }

  /// The acceleration between keys that fall, in metres per frame squared.
  [[nodiscard]] const Vec3& gravity() const { return gravity_; }

 private:
  void open_packed();
  void open_direct();
  [[nodiscard]] double held(double frame) const;
  [[nodiscard]] bool has(packed::Flag flag) const { return (flags_ & flag) != 0; }
  [[nodiscard]] packed::Word word(std::size_t address) const;
  [[nodiscard]] std::size_t cell(int column, Index shard) const;
  [[nodiscard]] packed::List list(int column, Index shard) const;
  [[nodiscard]] packed::Numbers planes(std::size_t address, std::size_t stride, int bytes) const;
  [[nodiscard]] packed::Numbers numbers(std::size_t address, int bytes) const;
  [[nodiscard]] Vec3 pivot(Index shard) const;
  [[nodiscard]] Pose stored_pose(std::size_t address, int rotation_bits) const;
  [[nodiscard]] PlayedPose track_pose(Index shard, double frame) const;
  [[nodiscard]] PlayedPose classic_pose(Index shard, double frame) const;

  const Animation& animation_;
  direct::TextureLayout direct_;
  packed::Word flags_ = 0;
  int scales_column_ = 0;
  std::size_t cracks_at_ = 0;
  Index crack_count_ = 0;
  Index first_blend_ = no_index;
  std::size_t plane_stride_ = 0;
  double position_step_ = 0;
  Vec3 gravity_;
};

}  // namespace shatter
