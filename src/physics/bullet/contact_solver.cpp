#include "physics/bullet/contact_solver.h"

#include <algorithm>
#include <cstring>

#include "physics/collision/hull.h"

namespace shatter {
namespace {

constexpr int solver_iterations = 10;  ///< Bullet's default.

/// A little under 1, so that impulses which only push against each other die away.
constexpr btScalar warm_start_share = 0.95F;

Lanes lanes_of(const btVector3& v) {
  Lanes lanes;
  std::memcpy(&lanes, v.m_floats, sizeof lanes);
  return lanes;
}

void add_to(btVector3& v, Lanes change) {
  const Lanes sum = lanes_of(v) + change;
  std::memcpy(v.m_floats, &sum, sizeof sum);
}

/// One step of projected Gauss-Seidel on the velocities `Linear` and `Angular` of two bodies.
/// Returns the change in their relative speed.
template <btVector3 btSolverBody::*Linear, btVector3 btSolverBody::*Angular>
btScalar relax_row(btSolverBody& a, btSolverBody& b, const btSolverConstraint& row, btScalar target,
                   btScalar& applied) {
  const Lanes terms = (lanes_of(row.m_contactNormal1) * lanes_of(a.*Linear) +
                       lanes_of(row.m_relpos1CrossNormal) * lanes_of(a.*Angular)) +
                      (lanes_of(row.m_contactNormal2) * lanes_of(b.*Linear) +
                       lanes_of(row.m_relpos2CrossNormal) * lanes_of(b.*Angular));
  const btScalar wanted = applied + target - (terms[0] + terms[1] + terms[2]) * row.m_jacDiagABInv;
  const btScalar total = std::min(std::max(wanted, row.m_lowerLimit), row.m_upperLimit);
  const btScalar change = total - applied;
  applied = total;
  if (a.m_originalBody != nullptr) {
    add_to(a.*Linear, lanes_of(row.m_contactNormal1) * lanes_of(a.m_invMass) * change);
    add_to(a.*Angular, lanes_of(row.m_angularComponentA) * change);
  }
  if (b.m_originalBody != nullptr) {
    add_to(b.*Linear, lanes_of(row.m_contactNormal2) * lanes_of(b.m_invMass) * change);
    add_to(b.*Angular, lanes_of(row.m_angularComponentB) * change);
  }
  return change / row.m_jacDiagABInv;
}

btScalar relax_velocity(btSolverBody& a, btSolverBody& b, const btSolverConstraint& row) {
  return relax_row<&btSolverBody::m_deltaLinearVelocity, &btSolverBody::m_deltaAngularVelocity>(
      a, b, row, row.m_rhs, row.m_appliedImpulse);
}

btScalar relax_overlap(btSolverBody& a, btSolverBody& b, const btSolverConstraint& row) {
  if (row.m_rhsPenetration == 0) return 0;
  return relax_row<&btSolverBody::m_pushVelocity, &btSolverBody::m_turnVelocity>(
      a, b, row, row.m_rhsPenetration, row.m_appliedPushImpulse);
}

/// Bullet's default point leaves its restitution and rolling friction unset.
btPersistentManifold blank_manifold() {
  btPersistentManifold manifold(nullptr, nullptr, 0, 0, BT_LARGE_FLOAT);
  manifold.setNumContacts(MANIFOLD_CACHE_SIZE);
  const btVector3 zero(0, 0, 0);
  for (int k = 0; k < MANIFOLD_CACHE_SIZE; ++k) manifold.getContactPoint(k) = {zero, zero, zero, 0};
  return manifold;
}

}  // namespace

ContactSolver::ContactSolver() {
  setConstraintRowSolverGeneric(relax_velocity);
  setConstraintRowSolverLowerLimit(relax_velocity);
  m_resolveSplitPenetrationImpulse = relax_overlap;
  m_cachedSolverMode = btContactSolverInfo().m_solverMode;  // Or Bullet would put its own back.
}

void ContactSolver::clear() {
  used_ = 0;
  extras_.clear();
}

btManifoldPoint& ContactSolver::add(const btCollisionObject& a, const btCollisionObject& b,
                                    const Extras& extras) {
  btPersistentManifold* manifold = used_ > 0 ? &manifolds_[used_ - 1] : nullptr;
  if (manifold == nullptr || manifold->getBody0() != &a || manifold->getBody1() != &b ||
      manifold->getNumContacts() == MANIFOLD_CACHE_SIZE) {
    if (used_ == manifolds_.size()) manifolds_.push_back(blank_manifold());
    manifold = &manifolds_[used_++];
    manifold->setBodies(&a, &b);
    manifold->setNumContacts(0);
  }
  extras_.push_back(extras);
  manifold->setNumContacts(manifold->getNumContacts() + 1);
  return manifold->getContactPoint(manifold->getNumContacts() - 1);
}

void ContactSolver::solve(std::span<btCollisionObject*> bodies, btScalar seconds,
                          btScalar accuracy) {
  btContactSolverInfo info;
  info.m_timeStep = seconds;
  info.m_numIterations = solver_iterations;
  info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
  info.m_splitImpulsePenetrationThreshold = 0;  // Overlap is undone without adding energy.
  info.m_splitImpulseTurnErp = 1;
  info.m_warmstartingFactor = warm_start_share;
  info.m_leastSquaresResidualThreshold = accuracy * accuracy;

  pointers_.clear();
  for (int i = 0; i < used_; ++i) pointers_.push_back(&manifolds_[i]);
  solveGroup(bodies.data(), static_cast<int>(bodies.size()), pointers_.data(), used_, nullptr, 0,
             info, nullptr, nullptr);

  points_.clear();
  for (const btPersistentManifold* manifold : pointers_) {
    for (int k = 0; k < manifold->getNumContacts(); ++k) {
      points_.push_back(&manifold->getContactPoint(k));
    }
  }
}

void ContactSolver::convertContacts(btPersistentManifold** manifolds, int count,
                                    const btContactSolverInfo& info) {
  btSequentialImpulseConstraintSolver::convertContacts(manifolds, count, info);
  for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
    btSolverConstraint& row = m_tmpSolverContactConstraintPool[i];
    row.m_rhs += extras_[i].parting_speed * row.m_jacDiagABInv;
    if (row.m_appliedImpulse == 0) continue;
    // Bullet skips the friction of a contact whose impulse is 0, and would never take this back.
    row.m_lowerLimit = no_impulse;
    for (const int k : {0, 1}) {
      btSolverConstraint& slide = m_tmpSolverContactFrictionConstraintPool[row.m_frictionIndex + k];
      btSolverBody& a = m_tmpSolverBodyPool[slide.m_solverBodyIdA];
      btSolverBody& b = m_tmpSolverBodyPool[slide.m_solverBodyIdB];
      const btVector3 along =
          a.m_originalBody != nullptr ? slide.m_contactNormal1 : -slide.m_contactNormal2;
      slide.m_appliedImpulse = along.dot(extras_[i].friction) * info.m_warmstartingFactor;
      a.internalApplyImpulse(slide.m_contactNormal1 * a.m_invMass, slide.m_angularComponentA,
                             slide.m_appliedImpulse);
      b.internalApplyImpulse(slide.m_contactNormal2 * b.m_invMass, slide.m_angularComponentB,
                             slide.m_appliedImpulse);
    }
  }
}

}  // namespace shatter
