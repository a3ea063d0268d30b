#pragma once

#include <memory>
#include <span>

#include "physics/world/body.h"

class btManifoldPoint;  // NOLINT(readability-identifier-naming): Bullet's name.

namespace shatter {

class ContactSolver;

struct WorldSettings {
  Vec3 gravity;
  double friction = 0.6, restitution = 0.1;

  /// Bullet works in single precision, with tolerances of its own. So it is given a world that is
  /// centred here, and in which a typical body has a size and a mass of 1.
  Vec3 origin;
  double unit_length = 1, unit_mass = 1;

  /// m/s^2 by which slow and fast are judged: gravity, or the Earth's if there is none.
  [[nodiscard]] double pull() const { return gravity == Vec3{} ? 9.81 : length(gravity); }
};

/// Bullet's side of a world: a rigid body for each of ours, its solver and its integrator.
class Dynamics {
 public:
  Dynamics(std::vector<RigidBody>& bodies, const WorldSettings& settings);
  ~Dynamics();
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;

  /// Call when a body is new, or has been given another pose.
  void place(Index body);

  /// Resolves the contacts, and takes the `moving` bodies `seconds` ahead. Their velocities
  /// already hold the step's gravity.
  void advance(std::span<const Index> moving, std::span<const ContactPoint> contacts,
               double seconds);

  /// The change of spin that an angular impulse gives a body.
  [[nodiscard]] Vec3 spin_from(Index body, const Vec3& angular_impulse) const;

 private:
  struct BulletBody;
  struct Island;

  void solve(const Island& island, double seconds);
  void give(ContactSolver& solver, const ContactPoint& contact, double seconds) const;
  void take(const btManifoldPoint& point, const ContactPoint& contact, double seconds);
  void integrate(Index body, double seconds);
  [[nodiscard]] double impulse_unit(const ContactPoint& contact, double seconds) const;
  [[nodiscard]] bool is_blow(const ContactPoint& contact, double seconds) const;
  [[nodiscard]] double rebound_of(const ContactPoint& contact, double seconds) const;

  std::vector<RigidBody>* bodies_;
  WorldSettings settings_;
  std::vector<std::unique_ptr<BulletBody>> bullet_bodies_;
  std::unique_ptr<BulletBody> immovable_;  ///< Stands for every body that does not move.
};

}  // namespace shatter
