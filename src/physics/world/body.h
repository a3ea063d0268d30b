#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "geometry/box.h"
#include "geometry/rotation.h"
#include "geometry/surface.h"

namespace shatter {

enum class BodyState : std::uint8_t {
  awake,   ///< Forces and contacts move it.
  driven,  ///< It moves at its velocity, whatever it meets.
  asleep,  ///< It came to rest. A blow wakes it, and so does losing its support.
  held,    ///< It has yet to move. A touch wakes it.
  fixed,   ///< Nothing moves it.
  gone,
};

/// A rigid body, in metres, kilograms and seconds. Its shapes are given in a rest space, which
/// pieces share with the body that they came from.
struct RigidBody {
  BodyState state = BodyState::awake;
  bool is_scenery = false;  ///< A collider, which never meets another.
  bool can_break = false;   ///< Whether a hard hit on it must be reported before it is resolved.
  bool pushed = false;      ///< Whether a contact acted on it in the last step.
  bool glides = false;      ///< Whether it only slid, on what does not move.
  Pose pose;
  Mat3 turn = diagonal_matrix({1, 1, 1});  ///< The pose's rotation.
  Vec3 velocity;
  Vec3 spin;          ///< rad/s
  double turned = 0;  ///< Radians, summed over all steps.

  /// While `pushed`: the changes that contacts made, and where and how hard the hardest pushed.
  Vec3 jolt, spin_jolt, jolt_at;
  double hardest_impulse = 0;
  double contact_time = 0;  ///< Seconds: it grows while `pushed`, and runs down in flight.

  Vec3 pivot;  ///< The centre of mass, in rest space.
  double mass = 0;
  Mat3 inertia;  ///< About the pivot, in rest space.

  /// Scenery that has a friction imposes it. Any other two bodies take the mean of what they have.
  std::optional<double> friction, restitution;

  std::vector<Index> hulls;
  std::vector<Vec3> outline;  ///< The points that can meet a plane, from the pivot.
  double rounding = 0;        ///< The radius of each of those points.
  double reach = 0;           ///< From the pivot to its farthest point.
  double wire = infinity;     ///< As in CollisionShape, the least of its shards'.

  [[nodiscard]] bool moves() const { return state <= BodyState::driven; }
  [[nodiscard]] bool sleeps() const {
    return state == BodyState::asleep || state == BodyState::held;
  }
  /// Whether a blow would move it.
  [[nodiscard]] bool yields() const { return state == BodyState::awake || sleeps(); }

  [[nodiscard]] Vec3 to_world(const Vec3& at_rest) const {
    return pose.position + turn * (at_rest - pivot);
  }
  [[nodiscard]] Vec3 to_rest(const Vec3& point) const {
    return pivot + transposed(turn) * (point - pose.position);
  }
  [[nodiscard]] Vec3 velocity_at(const Vec3& point) const {
    return velocity + cross(spin, point - pose.position);
  }

  void forget_push() {
    pushed = glides = false;
    jolt = spin_jolt = {};
  }

  /// From a solver.
  void take_velocity(const Vec3& new_velocity, const Vec3& new_spin) {
    jolt += new_velocity - std::exchange(velocity, new_velocity);
    spin_jolt += new_spin - std::exchange(spin, new_spin);
  }

  void set_pose(const Pose& to) {
    const Quat change = to.rotation * inverse(pose.rotation);
    turned += 2 * length({change.x, change.y, change.z});
    pose = to;
    turn = to_matrix(to.rotation);
  }
};

inline bool any_is_driven(std::span<const RigidBody> bodies) {
  return std::ranges::find(bodies, BodyState::driven, &RigidBody::state) != bodies.end();
}

/// The pose of the point `at_rest` of a body. It is exact while the body has not moved.
inline Pose pose_of_part(const Pose& pose, const Vec3& pivot, const Vec3& at_rest) {
  if (pose == Pose{pivot, {}}) return {at_rest, {}};
  return {place(pose, pivot, at_rest), pose.rotation};
}

/// What a contact did in the last step, which the solver starts from in the next.
struct WarmStart {
  float force = 0;    ///< As an acceleration of the lighter body, so that any scale fits a float.
  Vec3f friction;     ///< On the first body, in the same measure.
  float rebound = 0;  ///< m/s that it is to part at, having just closed.
};

/// A point at which two bodies touch, or a speculative contact: one that may close within the step.
struct ContactPoint {
  std::array<Index, 2> bodies{}, hulls{};
  Vec3 at;
  Vec3 normal;          ///< From the second body to the first.
  double gap = 0;       ///< Below 0 where they overlap by more than they may.
  double approach = 0;  ///< m/s
  double gauge = 0;     ///< The lesser of the two hulls'.
  WarmStart* warm_start = nullptr;
  Vec3 impulse;  ///< N s on the first body, once the step is solved.

  [[nodiscard]] bool closes_within(double seconds) const { return approach * seconds > gap; }
};

/// Tells the bodies of a solved contact that they were pushed, if they were.
inline void note_push(std::vector<RigidBody>& bodies, const ContactPoint& contact) {
  const double impulse = dot(contact.impulse, contact.normal);
  if (!(impulse > 0)) return;
  for (const Index index : contact.bodies) {
    RigidBody& body = bodies[index];
    if (!body.moves()) continue;
    if (std::exchange(body.pushed, true) && impulse <= body.hardest_impulse) continue;
    body.hardest_impulse = impulse;
    body.jolt_at = contact.at;
  }
}

struct TimeStep {
  double seconds = 0;
  Vec3 fall;          ///< m/s that gravity has added, for this step, to each body that is awake.
  double leeway = 0;  ///< m: a gap that may close, beyond what the velocities tell.
};

/// The cosine between a face's normal and up, below which it is a wall and nothing stands on it.
inline constexpr double steepest_floor = 0.3;

/// Overlap that is left alone, as a share of a contact's gauge.
inline constexpr double contact_slop = 0.002;

/// A gap that the step's other contacts may close, in the same measure.
inline constexpr double speculative_margin = 0.02;

}  // namespace shatter
