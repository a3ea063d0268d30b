#pragma once

#include "physics/breaking/chunks.h"
#include "physics/joints/joint_rows.h"

namespace shatter {

/// A hinge or a rope of the recipe.
class Tie {
 public:
  /// Each throws a request error, which begins with `key`, for a name that fits no object.
  Tie(const HingeOptions& hinge, std::string key, const Chunks& chunks);
  Tie(const RopeOptions& rope, std::string key, const Chunks& chunks);

  /// Finds its shards. Call again when they have been renumbered.
  void attach(const Chunks& chunks);

  /// The second is no_index for the world.
  [[nodiscard]] const std::array<Index, 2>& shards() const { return shards_; }
  [[nodiscard]] const std::array<Vec3, 2>& points() const { return points_; }  ///< In rest space.
  [[nodiscard]] const std::string& key() const { return key_; }

  /// Whether it is a hinge, and the bond lies between its two sides.
  [[nodiscard]] bool replaces(const Bond& bond, const Fracture& fracture) const;

  /// As in BentBond. The world is a body that has not moved.
  [[nodiscard]] Joint joint(const RigidBody& a, const RigidBody& b, double seconds) const;
  void follow(const Joint& solved, double seconds);

  [[nodiscard]] bool is_rope() const { return hinge_ == nullptr; }
  [[nodiscard]] bool is_torn() const { return length(felt_force_) > breaking_load_; }
  [[nodiscard]] const Wrench& wrench() const { return wrench_; }

 private:
  void choose_side(std::size_t side, const std::string& name, const Fracture& fracture);
  [[nodiscard]] JointRow swing_row(const RigidBody& a, const RigidBody& b, double seconds) const;

  std::string key_;
  const HingeOptions* hinge_ = nullptr;
  std::array<Vec3, 2> points_;
  std::array<std::vector<bool>, 2> objects_;  ///< Per object; empty for the world.
  std::array<Index, 2> shards_{no_index, no_index};
  double length_ = 0, breaking_load_ = infinity;
  double pull_ = 0;  ///< m/s^2
  Wrench wrench_;
  Vec3 felt_force_;  ///< N, smoothed over the time that a blow takes.
};

}  // namespace shatter
