#pragma once

#include <functional>
#include <memory>
#include <span>

#include "physics/world/joint.h"
#include "physics/world/settings.h"

namespace shatter {

class ContactSolver;
class Tiles;
struct BulletBody;

/// The fast path: Bullet's rigid bodies, solver and integrator, on contacts that we found.
class Dynamics {
 public:
  Dynamics(std::vector<RigidBody>& bodies, const WorldSettings& settings);
  ~Dynamics();
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;

  /// Call when a body is new, or has been given another pose.
  void place(Index body);
  void remove(Index body);

  /// Gives the `moving` bodies, whose velocities hold the step's gravity, ones that respect the
  /// contacts and joints. Contacts with no warm start add to what an earlier call in the same step
  /// did; of those, only islands that `is_wanted` picks a contact of are solved.
  void resolve(std::span<const Index> moving, std::span<ContactPoint> contacts,
               std::span<Joint> joints, double seconds,
               const std::function<bool(const ContactPoint&)>& is_wanted = {});

  /// Takes them `seconds` ahead.
  void integrate(std::span<const Index> moving, double seconds);

  /// The change of spin that an angular impulse gives a body.
  [[nodiscard]] Vec3 spin_from(Index body, const Vec3& angular_impulse) const;

 private:
  struct Island;

  [[nodiscard]] Tiles tiles_of(const Island& island) const;
  void solve(ContactSolver& solver, const Island& island, double seconds);
  void take_results(const ContactSolver& solver, const Island& island, double share,
                    double seconds);
  void return_momentum(const Island& island);
  void give(ContactSolver& solver, int number, const ContactPoint& contact, double seconds) const;
  void give(ContactSolver& solver, const Joint& joint) const;
  [[nodiscard]] int number_of(Index body) const;
  void remember(const ContactPoint& contact, double share, double seconds) const;
  void move(Index body, double seconds);
  [[nodiscard]] double lighter_mass(const ContactPoint& contact) const;
  [[nodiscard]] double rebound_of(const ContactPoint& contact, double seconds) const;

  std::vector<RigidBody>* bodies_;
  WorldSettings settings_;
  std::vector<std::unique_ptr<BulletBody>> bullet_bodies_;
  std::unique_ptr<ContactSolver> large_solver_;  ///< For islands that threads share.
  std::vector<Index> slots_;        ///< Per body: its place among those that move, or no_index.
  std::vector<int> solver_bodies_;  ///< Per body that moves: its number in its island's solver.
  std::vector<Vec3> withheld_;      ///< Likewise: the momentum that the speed limit took from it.
};

}  // namespace shatter
