#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <span>
#include <vector>

namespace shatter {

/// Bullet's sequential impulse solver, with the vectorized rows that Debian's build leaves out,
/// and with a speed at which each contact is to part.
class ContactSolver final : public btSequentialImpulseConstraintSolver {
 public:
  ContactSolver();

  void clear();

  /// Adds a contact, and returns its point for the caller to fill in.
  btManifoldPoint& add(const btCollisionObject& a, const btCollisionObject& b,
                       btScalar parting_speed);

  /// Stops early once no velocity changes by more than `accuracy`.
  void solve(std::span<btCollisionObject*> bodies, btScalar seconds, btScalar accuracy);

  /// Of the contacts, in the order in which they were added.
  [[nodiscard]] btScalar impulse(std::size_t contact) const { return impulses_[contact]; }

 private:
  void convertContacts(btPersistentManifold** manifolds, int count,
                       const btContactSolverInfo& info) override;

  btAlignedObjectArray<btPersistentManifold> manifolds_;  ///< Reused; the first `used_` count.
  int used_ = 0;
  std::vector<btPersistentManifold*> pointers_;
  std::vector<btScalar> parting_speeds_, impulses_;
};

}  // namespace shatter
