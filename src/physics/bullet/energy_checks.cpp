#include "physics/bullet/energy_checks.h"

#include <algorithm>

namespace shatter {
namespace {

void scale_impulses(const SolverRows& rows, btScalar share) {
  for (const auto some : {rows.joints, rows.normals, rows.frictions}) {
    for (btSolverConstraint& row : some) row.m_appliedImpulse *= share;
  }
  for (btSolverBody& body : rows.bodies) {
    body.m_deltaLinearVelocity *= share;
    body.m_deltaAngularVelocity *= share;
  }
}

}  // namespace

void temper_warm_start(const SolverRows& rows) {
  double wanted = 0, made = 0;
  for (const auto some : {rows.joints, rows.normals, rows.frictions}) {
    for (const btSolverConstraint& row : some) {
      wanted += double{row.m_appliedImpulse} * row.m_rhs / row.m_jacDiagABInv;
      made += double{row.m_appliedImpulse} * RowVelocities(rows.bodies, row).speed(row);
    }
  }
  if (!(made > std::max(wanted, 0.0))) return;
  scale_impulses(rows, static_cast<btScalar>(std::max(wanted, 0.0) / made));
}

void curb_runaway(const SolverRows& rows, double fall) {
  constexpr double most_gain = 1.5;
  constexpr double harmless_falls = 5;
  double before = 0, after = 0, along = 0, square = 0;  // Each is twice an energy.
  for (const btSolverBody& body : rows.bodies) {
    const btVector3 &velocity = body.m_linearVelocity, &change = body.m_deltaLinearVelocity;
    if (body.m_invMass.x() == 0) {
      if (!velocity.isZero() || !body.m_angularVelocity.isZero()) return;  // It may do any work.
      continue;
    }
    const double mass = 1.0 / body.m_invMass.x();
    const btVector3 spin =
        body.m_angularVelocity * body.m_originalBody->getWorldTransform().getBasis();
    before += mass * (velocity.length2() + std::pow(harmless_falls * fall, 2)) +
              spin.dot(spin / body.m_originalBody->getInvInertiaDiagLocal());
    after += mass * (velocity + change).length2();
    along += mass * velocity.dot(change);
    square += mass * change.length2();
  }
  if (!(after > most_gain * before)) return;
  scale_impulses(rows, static_cast<btScalar>(std::clamp(-along / square, 0.0, 1.0)));
}

}  // namespace shatter
