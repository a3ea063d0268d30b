#pragma once

#include <array>
#include <span>

#include "geometry/box.h"
#include "physics/world/body.h"

namespace shatter {

/// One way in which a joint keeps two bodies from moving against each other. Their speed in that
/// way is dot(axis, the first's velocity less the second's), plus each one's spin along its `turn`.
struct JointRow {
  Vec3 axis;  ///< Of unit length, or zero in a row that only turns.
  std::array<Vec3, 2> turns;
  double speed = 0;                            ///< What it aims for, in m/s or rad/s,
  double lower = -infinity, upper = infinity;  ///< with an impulse between these.
  double impulse = 0;                          ///< To start from; after the step, what it took.

  /// A further speed that moves the bodies in this step and is then forgotten, so adds no energy.
  std::optional<double> drift_speed;
};

/// Holds two bodies together for one step. The second may be no_index, for the world.
struct Joint {
  std::array<Index, 2> bodies{};
  std::array<JointRow, 6> all_rows;
  std::size_t count = 0;

  [[nodiscard]] std::span<JointRow> rows() { return {all_rows.data(), count}; }
  [[nodiscard]] std::span<const JointRow> rows() const { return {all_rows.data(), count}; }
  void add(const JointRow& row) { all_rows[count++] = row; }
};

/// Tells its bodies that they are not in free flight.
inline void note_push(std::vector<RigidBody>& bodies, const Joint& joint) {
  for (const Index body : joint.bodies) {
    if (body == no_index || !bodies[body].moves() || std::exchange(bodies[body].pushed, true))
      continue;
    bodies[body].hardest_impulse = 0;
    bodies[body].jolt_at = bodies[body].pose.position;
  }
}

}  // namespace shatter
