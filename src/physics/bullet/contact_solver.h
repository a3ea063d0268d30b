#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <span>
#include <vector>

namespace shatter {

/// Bullet's sequential impulse solver, with the vectorized rows that Debian's build leaves out,
/// a speed at which each contact is to part, and friction that starts from that of the last step.
class ContactSolver final : public btSequentialImpulseConstraintSolver {
 public:
  /// The most that a contact which did not push is left with.
  static constexpr btScalar no_impulse = 1e-20F;

  ContactSolver();

  void clear();

  /// What a contact has besides its point.
  struct Extras {
    btScalar parting_speed = 0;
    btVector3 friction;  ///< The impulse on the first body to start from.
  };

  /// Adds a contact, and returns its point for the caller to fill in.
  btManifoldPoint& add(const btCollisionObject& a, const btCollisionObject& b,
                       const Extras& extras);

  /// Stops early once no velocity changes by more than `accuracy`.
  void solve(std::span<btCollisionObject*> bodies, btScalar seconds, btScalar accuracy);

  /// Once solved. Contacts are numbered in the order in which they were added.
  [[nodiscard]] const btManifoldPoint& point(std::size_t contact) const {
    return *points_[contact];
  }

 private:
  void convertContacts(btPersistentManifold** manifolds, int count,
                       const btContactSolverInfo& info) override;

  btAlignedObjectArray<btPersistentManifold> manifolds_;  ///< Reused; the first `used_` count.
  int used_ = 0;
  std::vector<btPersistentManifold*> pointers_;
  std::vector<Extras> extras_;
  std::vector<const btManifoldPoint*> points_;
};

}  // namespace shatter
