#pragma once

#include "physics/world/body.h"
#include "physics/world/joint.h"

namespace shatter {

/// The share of a joint's drift that each step undoes: Bullet's default.
inline constexpr double drift_share = 0.2;

/// Keeps the point `at` of two bodies from parting along `axis`. They have drifted by `error`.
[[nodiscard]] inline JointRow sliding_row(const Vec3& centre_a, const Vec3& centre_b,
                                          const Vec3& at, const Vec3& axis, double error,
                                          double seconds) {
  return {axis,
          {cross(at - centre_a, axis), cross(axis, at - centre_b)},
          -drift_share * error / seconds};
}

/// Keeps them from turning against each other about `axis`, with at most `impulse`.
[[nodiscard]] inline JointRow turning_row(const Vec3& axis, double impulse) {
  return {.turns = {axis, -axis}, .lower = -impulse, .upper = impulse};
}

/// What a joint does to its first body. The second gets the opposite.
struct Wrench {
  Vec3 force, moment;  ///< N, and N m about the joint.
};

[[nodiscard]] inline Wrench wrench_of(const Joint& joint, double seconds) {
  Wrench wrench;
  for (const JointRow& row : joint.rows()) {
    wrench.force += row.axis * (row.impulse / seconds);
    if (row.axis == Vec3{}) wrench.moment += row.turns[0] * (row.impulse / seconds);
  }
  return wrench;
}

/// Starts each row from what the joint bore in the last step.
inline void warm_start(Joint& joint, const Wrench& last, double seconds) {
  for (JointRow& row : joint.rows()) {
    const double load =
        row.axis == Vec3{} ? dot(last.moment, row.turns[0]) : dot(last.force, row.axis);
    row.impulse = std::fmin(std::fmax(load * seconds, row.lower), row.upper);
  }
}

}  // namespace shatter
