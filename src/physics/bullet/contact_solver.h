#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <vector>

#include "physics/bullet/solver_rows.h"
#include "physics/bullet/tiles.h"
#include "physics/world/joint.h"

namespace shatter {

/// Bullet's sequential impulse solver, for one island at a time. It fills in and sweeps the rows of
/// contacts itself. Bullet's own way drops the contacts of a very heavy body, looks bodies up by
/// their place in a world, and counts in a global; and Debian's build of it is not vectorized.
class ContactSolver final : public btSequentialImpulseConstraintSolver {
 public:
  static constexpr int immovable = 0;  ///< Stands for every body that does not move.

  struct Contact {
    int a = immovable, b = immovable;
    btVector3 arm_a, arm_b;  ///< From each body's centre of mass.
    btVector3 normal;
    btScalar gap = 0, gauge = 0;  ///< As in ContactPoint.
    btScalar parting_speed = 0;
    btScalar friction = 0;
    btScalar impulse = 0;  ///< To start from: along the normal,
    btVector3 sliding;     ///< and across it.
  };

  /// Forgets the last island. `fall` is the speed that gravity adds in the step, and `up`
  /// is zero if there is no gravity.
  void begin(btScalar seconds, btScalar fall, const btVector3& up, std::size_t bodies, Tiles tiles);

  /// Each body, numbered from 1, and then each contact must be set. Threads may share the work.
  void set_body(int number, btRigidBody& body);
  void set_contact(int number, const Contact& contact);

  /// Applies the impulses that the contacts start from. Joints come after it.
  void start_warm();
  void add_joint_row(int a, int b, const JointRow& given);

  /// Gives the bodies their new velocities, and moves them out of each other. Returns whether the
  /// impulses are accurate, and not merely good enough to look right. See SweepFacts.
  bool solve(bool has_tumbled);

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }

  /// Once solved.
  [[nodiscard]] btScalar normal_impulse(int contact) const {
    return m_tmpSolverContactConstraintPool[contact].m_appliedImpulse;
  }
  [[nodiscard]] btVector3 sliding_impulse(int contact) const;
  [[nodiscard]] btScalar joint_impulse(int row) const {
    return m_tmpSolverNonContactConstraintPool[row].m_appliedImpulse;
  }

 private:
  [[nodiscard]] SolverRows rows();
  btScalar set_spins(btSolverConstraint& row) const;
  btScalar aim_row(btSolverConstraint& row, const Contact& contact, const btVector3& axis);
  bool sweep_until_accurate(int most_sweeps);
  void sweep_around(std::span<const int> troubled, int sweeps);
  void spare_bent_bodies();
  void undo_overlap();

  btScalar seconds_ = 0, fall_ = 0;
  btVector3 up_{0, 0, 0};
  Tiles tiles_;
  std::vector<btScalar> gauges_;  ///< Per contact.
  std::vector<int> overlapping_;  ///< Contacts.
  std::vector<int> drifting_;     ///< Rows of joints.
};

}  // namespace shatter
