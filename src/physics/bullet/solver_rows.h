#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <BulletDynamics/ConstraintSolver/btSolverConstraint.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <cstring>
#include <span>
#include <utility>

#include "physics/bullet/bullet_math.h"
#include "physics/collision/hull.h"

namespace shatter {

/// One island, as Bullet's solver holds it. Body 0 stands for all that does not move.
struct SolverRows {
  std::span<btSolverBody> bodies;
  std::span<btSolverConstraint> normals;    ///< One for each contact.
  std::span<btSolverConstraint> frictions;  ///< Two for each contact.
  std::span<btSolverConstraint> joints;
};

/// The two bodies of a row, the heavier first. What does not move is the heaviest.
inline std::pair<int, int> by_weight(const SolverRows& rows, const btSolverConstraint& row) {
  const int a = row.m_solverBodyIdA, b = row.m_solverBodyIdB;
  return rows.bodies[b].m_invMass.x() < rows.bodies[a].m_invMass.x() ? std::pair(b, a)
                                                                     : std::pair(a, b);
}

inline Lanes lanes_of(const btVector3& v) {
  Lanes lanes;
  std::memcpy(&lanes, v.m_floats, sizeof lanes);
  return lanes;
}

inline void store(btVector3& v, Lanes lanes) { std::memcpy(v.m_floats, &lanes, sizeof lanes); }

/// The velocities of a row's two bodies, which stay in registers while it is worked on. `Linear`
/// and `Angular` choose between the true ones and those that only undo overlap.
template <btVector3 btSolverBody::*Linear, btVector3 btSolverBody::*Angular>
class RowBodies {
 public:
  RowBodies(std::span<btSolverBody> bodies, const btSolverConstraint& row)
      : a_(&bodies[row.m_solverBodyIdA]),
        b_(&bodies[row.m_solverBodyIdB]),
        immovable_(bodies.data()),
        linear_a_(lanes_of(a_->*Linear)),
        angular_a_(lanes_of(a_->*Angular)),
        linear_b_(lanes_of(b_->*Linear)),
        angular_b_(lanes_of(b_->*Angular)) {}

  [[nodiscard]] btScalar speed(const btSolverConstraint& row) const {
    const Lanes terms = lanes_of(row.m_contactNormal1) * (linear_a_ - linear_b_) +
                        (lanes_of(row.m_relpos1CrossNormal) * angular_a_ +
                         lanes_of(row.m_relpos2CrossNormal) * angular_b_);
    return terms[0] + terms[1] + terms[2];
  }

  void push(const btSolverConstraint& row, btScalar impulse) {
    const Lanes along = lanes_of(row.m_contactNormal1) * impulse;
    linear_a_ += along * lanes_of(a_->m_invMass);
    linear_b_ -= along * lanes_of(b_->m_invMass);
    angular_a_ += lanes_of(row.m_angularComponentA) * impulse;
    angular_b_ += lanes_of(row.m_angularComponentB) * impulse;
  }

  /// Threads share body 0, so it is never written to.
  void save() const {
    if (a_ != immovable_) {
      store(a_->*Linear, linear_a_);
      store(a_->*Angular, angular_a_);
    }
    if (b_ != immovable_) {
      store(b_->*Linear, linear_b_);
      store(b_->*Angular, angular_b_);
    }
  }

 private:
  btSolverBody *a_, *b_, *immovable_;
  Lanes linear_a_, angular_a_, linear_b_, angular_b_;
};

using RowVelocities =
    RowBodies<&btSolverBody::m_deltaLinearVelocity, &btSolverBody::m_deltaAngularVelocity>;
using RowPushes = RowBodies<&btSolverBody::m_pushVelocity, &btSolverBody::m_turnVelocity>;

}  // namespace shatter
