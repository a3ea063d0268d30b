#pragma once

#include "physics/world/body.h"

namespace shatter {

struct WorldSettings {
  Vec3 gravity;
  double friction = 0.6, restitution = 0.1;  ///< For two bodies that have none of their own.
  double loose_friction = 1;                 ///< Multiplies the friction of two bodies that yield.
  bool stock_bullet = false;                 ///< Whether a btDiscreteDynamicsWorld moves them.

  /// Bullet works in single precision, with tolerances of its own. So it is given a world that is
  /// centred here, and in which a typical body has a size and a mass of 1.
  Vec3 origin;
  double unit_length = 1, unit_mass = 1;

  /// m/s^2 by which slow and fast are judged: gravity, or the Earth's if there is none.
  [[nodiscard]] double pull() const { return gravity == Vec3{} ? 9.81 : length(gravity); }

  /// Slower contacts do not bounce, or nothing would ever lie still.
  [[nodiscard]] double bouncing_speed(double seconds) const {
    constexpr double steps_of_falling = 5;  // Well above what a resting contact sees.
    return steps_of_falling * pull() * seconds;
  }

  [[nodiscard]] double friction_between(const RigidBody& a, const RigidBody& b) const {
    if (a.is_scenery && a.friction) return *a.friction;
    if (b.is_scenery && b.friction) return *b.friction;
    const double share = a.mass > 0 && b.mass > 0 ? loose_friction : 1;
    return share * mean_of(a.friction, b.friction, friction);
  }
  [[nodiscard]] double restitution_between(const RigidBody& a, const RigidBody& b) const {
    return mean_of(a.restitution, b.restitution, restitution);
  }

 private:
  static double mean_of(std::optional<double> a, std::optional<double> b, double neither) {
    return a && b ? (*a + *b) / 2 : a.value_or(b.value_or(neither));
  }
};

}  // namespace shatter
