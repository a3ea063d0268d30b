#include "physics/bullet/contact_solver.h"

#include <algorithm>
#include <stdexcept>

#include "base/parallel.h"
#include "physics/bullet/energy_checks.h"
#include "physics/bullet/exact_solve.h"
#include "physics/bullet/island_needs.h"
#include "physics/bullet/shock.h"

namespace shatter {
namespace {

constexpr int usual_sweeps = 10;  ///< Bullet's default.
constexpr int overlap_sweeps = 6;
constexpr std::size_t bodies_in_a_large_heap = 1000;

/// In units of the speed that gravity adds in a step. An error this small never adds up to a
/// visible move.
constexpr btScalar solver_accuracy = 0.005F;

constexpr int sheet_sweeps = 100;  ///< For more joints than can be solved exactly.

/// The share of an overlap that a step undoes: Bullet's default.
constexpr btScalar overlap_share = 0.2F;

/// Of a contact's gauge. A loose body that was pushed clean out of a bent one would creep.
constexpr btScalar bent_slack = 0.5F;

template <typename Item>
std::span<Item> span_of(btAlignedObjectArray<Item>& items) {
  return items.size() > 0 ? std::span(&items[0], items.size()) : std::span<Item>();
}

/// What it held is lost.
template <typename Item>
void renew(btAlignedObjectArray<Item>& items, std::size_t size) {
  const int count = static_cast<int>(size);
  items.resizeNoInitialize(0);
  if (count > items.capacity()) items.reserve(count + count / 4);
  items.resizeNoInitialize(count);
}

/// One step of projected Gauss-Seidel on a contact, with a round cone of friction. Returns the
/// greatest change of speed.
[[gnu::always_inline]] inline btScalar relax_contact(const SolverRows& rows, std::size_t contact) {
  btSolverConstraint& row = rows.normals[contact];
  btSolverConstraint &u = rows.frictions[2 * contact], &v = rows.frictions[2 * contact + 1];
  RowVelocities pair(rows.bodies, row);
  const btScalar before = row.m_appliedImpulse;
  const btScalar impulse =
      std::max(0.0F, before + row.m_rhs - pair.speed(row) * row.m_jacDiagABInv);
  if (impulse == 0 && before == 0) return 0;
  pair.push(row, impulse - before);
  row.m_appliedImpulse = impulse;

  btScalar along_u = u.m_appliedImpulse + u.m_rhs - pair.speed(u) * u.m_jacDiagABInv;
  btScalar along_v = v.m_appliedImpulse + v.m_rhs - pair.speed(v) * v.m_jacDiagABInv;
  // In double, since the square of a very heavy body's impulse would not fit.
  const double grip = row.m_friction * impulse;
  const double square = double{along_u} * along_u + double{along_v} * along_v;
  if (square > grip * grip) {
    const auto share = static_cast<btScalar>(grip / std::sqrt(square));
    along_u *= share;
    along_v *= share;
  }
  const btScalar change_u = along_u - u.m_appliedImpulse, change_v = along_v - v.m_appliedImpulse;
  pair.push(u, change_u);
  pair.push(v, change_v);
  u.m_appliedImpulse = along_u;
  v.m_appliedImpulse = along_v;
  pair.save();
  return std::max(std::abs(impulse - before) / row.m_jacDiagABInv,
                  std::max(std::abs(change_u), std::abs(change_v)) / u.m_jacDiagABInv);
}

btScalar relax_joint_row(std::span<btSolverBody> bodies, btSolverConstraint& row) {
  RowVelocities pair(bodies, row);
  const btScalar before = row.m_appliedImpulse;
  row.m_appliedImpulse = std::min(
      std::max(before + row.m_rhs - pair.speed(row) * row.m_jacDiagABInv, row.m_lowerLimit),
      row.m_upperLimit);
  pair.push(row, row.m_appliedImpulse - before);
  pair.save();
  return std::abs(row.m_appliedImpulse - before) / row.m_jacDiagABInv;
}

btVector3 velocity_of(const btSolverBody& body, const btVector3& arm) {
  return body.m_linearVelocity + body.m_angularVelocity.cross(arm);
}

}  // namespace

void ContactSolver::begin(btScalar seconds, btScalar fall, const btVector3& up, std::size_t bodies,
                          Tiles tiles) {
  up_ = up;
  seconds_ = seconds;
  fall_ = fall;
  tiles_ = std::move(tiles);
  renew(m_tmpSolverBodyPool, bodies + 1);
  renew(m_tmpSolverContactConstraintPool, tiles_.contact_count());
  renew(m_tmpSolverContactFrictionConstraintPool, 2 * tiles_.contact_count());
  renew(m_tmpSolverNonContactConstraintPool, 0);
  gauges_.resize(tiles_.contact_count());
  overlapping_.clear();
  drifting_.clear();
  initSolverBody(&m_tmpSolverBodyPool[immovable], nullptr, seconds);
}

void ContactSolver::set_body(int number, btRigidBody& body) {
  initSolverBody(&m_tmpSolverBodyPool[number], &body, seconds_);
}

SolverRows ContactSolver::rows() {
  return {span_of(m_tmpSolverBodyPool), span_of(m_tmpSolverContactConstraintPool),
          span_of(m_tmpSolverContactFrictionConstraintPool),
          span_of(m_tmpSolverNonContactConstraintPool)};
}

/// Returns how much the bodies' turning adds to the change of speed that a unit of impulse makes.
btScalar ContactSolver::set_spins(btSolverConstraint& row) const {
  const auto spin_of = [&](int body, const btVector3& moment) {
    const btRigidBody* rigid = m_tmpSolverBodyPool[body].m_originalBody;
    return rigid != nullptr ? rigid->getInvInertiaTensorWorld() * moment : btVector3(0, 0, 0);
  };
  row.m_angularComponentA = spin_of(row.m_solverBodyIdA, row.m_relpos1CrossNormal);
  row.m_angularComponentB = spin_of(row.m_solverBodyIdB, row.m_relpos2CrossNormal);
  return row.m_relpos1CrossNormal.dot(row.m_angularComponentA) +
         row.m_relpos2CrossNormal.dot(row.m_angularComponentB);
}

btScalar ContactSolver::aim_row(btSolverConstraint& row, const Contact& contact,
                                const btVector3& axis) {
  row.m_solverBodyIdA = contact.a;
  row.m_solverBodyIdB = contact.b;
  row.m_contactNormal1 = axis;
  row.m_contactNormal2 = -axis;
  row.m_relpos1CrossNormal = contact.arm_a.cross(axis);
  row.m_relpos2CrossNormal = axis.cross(contact.arm_b);
  return set_spins(row);
}

void ContactSolver::add_joint_row(int a, int b, const JointRow& given) {
  const btSolverBody& first = m_tmpSolverBodyPool[a];
  const btSolverBody& second = m_tmpSolverBodyPool[b];
  btSolverConstraint& row = m_tmpSolverNonContactConstraintPool.expandNonInitializing();
  row.m_solverBodyIdA = a;
  row.m_solverBodyIdB = b;
  row.m_contactNormal1 = to_bullet(given.axis);
  row.m_contactNormal2 = -row.m_contactNormal1;
  row.m_relpos1CrossNormal = to_bullet(given.turns[0]);
  row.m_relpos2CrossNormal = to_bullet(given.turns[1]);
  const btScalar lightness = first.m_invMass.x() + second.m_invMass.x();
  row.m_jacDiagABInv = 1 / (lightness * row.m_contactNormal1.length2() + set_spins(row));
  const btScalar speed =
      row.m_contactNormal1.dot(first.m_linearVelocity - second.m_linearVelocity) +
      row.m_relpos1CrossNormal.dot(first.m_angularVelocity) +
      row.m_relpos2CrossNormal.dot(second.m_angularVelocity);
  row.m_rhs = (to_bullet(given.speed) - speed) * row.m_jacDiagABInv;
  row.m_rhsPenetration = to_bullet(given.drift_speed.value_or(0)) * row.m_jacDiagABInv;
  if (given.drift_speed) drifting_.push_back(m_tmpSolverNonContactConstraintPool.size() - 1);
  row.m_lowerLimit = to_bullet(given.lower);
  row.m_upperLimit = to_bullet(given.upper);
  row.m_appliedImpulse = to_bullet(given.impulse);
  RowVelocities pair(span_of(m_tmpSolverBodyPool), row);
  pair.push(row, row.m_appliedImpulse);
  pair.save();
}

void ContactSolver::set_contact(int number, const Contact& contact) {
  const btSolverBody& a = m_tmpSolverBodyPool[contact.a];
  const btSolverBody& b = m_tmpSolverBodyPool[contact.b];
  const btScalar lightness = a.m_invMass.x() + b.m_invMass.x();
  const btVector3 velocity = velocity_of(a, contact.arm_a) - velocity_of(b, contact.arm_b);
  const btScalar rise = velocity.dot(contact.normal);

  btSolverConstraint& row = m_tmpSolverContactConstraintPool[number];
  row.m_jacDiagABInv = 1 / (lightness + aim_row(row, contact, contact.normal));
  row.m_rhs =
      (contact.parting_speed - std::max(contact.gap, 0.0F) / seconds_ - rise) * row.m_jacDiagABInv;
  row.m_rhsPenetration =
      std::max(-contact.gap, 0.0F) * overlap_share / seconds_ * row.m_jacDiagABInv;
  row.m_friction = contact.friction;
  row.m_appliedImpulse = contact.impulse;
  row.m_appliedPushImpulse = 0;
  gauges_[number] = contact.gauge;

  // The first row lies along the slip, where a square bound would be the same as the round one.
  btVector3 along = velocity - contact.normal * rise, across;
  if (along.length2() > solver_accuracy * velocity.length2() + SIMD_EPSILON * fall_ * fall_) {
    along.normalize();
    across = contact.normal.cross(along);
  } else {
    btPlaneSpace1(contact.normal, along, across);
  }
  btSolverConstraint& u = m_tmpSolverContactFrictionConstraintPool[2 * number];
  btSolverConstraint& v = m_tmpSolverContactFrictionConstraintPool[2 * number + 1];
  // Both rows take steps of one size, or friction would not end up against the slip.
  u.m_jacDiagABInv = 1 / (lightness + aim_row(u, contact, along) + aim_row(v, contact, across));
  v.m_jacDiagABInv = u.m_jacDiagABInv;
  for (btSolverConstraint* slide : {&u, &v}) {
    slide->m_rhs = -velocity.dot(slide->m_contactNormal1) * slide->m_jacDiagABInv;
    slide->m_appliedImpulse =
        contact.impulse > 0 ? contact.sliding.dot(slide->m_contactNormal1) : 0;
  }
}

void ContactSolver::start_warm() {
  const SolverRows all = rows();
  tiles_.greatest([&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (all.normals[i].m_appliedImpulse == 0) continue;
      RowVelocities pair(all.bodies, all.normals[i]);
      for (const auto* row : {&all.normals[i], &all.frictions[2 * i], &all.frictions[2 * i + 1]}) {
        pair.push(*row, row->m_appliedImpulse);
      }
      pair.save();
    }
    return 0.0F;
  });
}

btVector3 ContactSolver::sliding_impulse(int contact) const {
  const btSolverConstraint& u = m_tmpSolverContactFrictionConstraintPool[2 * contact];
  const btSolverConstraint& v = m_tmpSolverContactFrictionConstraintPool[2 * contact + 1];
  return u.m_contactNormal1 * u.m_appliedImpulse + v.m_contactNormal1 * v.m_appliedImpulse;
}

bool ContactSolver::sweep_until_accurate(int most_sweeps) {
  const SolverRows all = rows();
  const auto relax = [all](std::size_t begin, std::size_t end) {
    btScalar error = 0;
    for (std::size_t i = begin; i < end; ++i) error = std::max(error, relax_contact(all, i));
    return error;
  };
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    btScalar error = 0;
    for (btSolverConstraint& row : all.joints)
      error = std::max(error, relax_joint_row(all.bodies, row));
    if (std::max(error, tiles_.greatest(relax)) <= solver_accuracy * fall_) return true;
  }
  return false;
}

/// In a large heap the trouble is in a few places, and the rest needs no more work.
void ContactSolver::sweep_around(std::span<const int> troubled, int sweeps) {
  const SolverRows all = rows();
  const std::vector<Index> near = contacts_around(all, troubled);
  const auto relax = [&](std::size_t begin, std::size_t end) {
    for (auto i = std::ranges::lower_bound(near, begin); i != near.end() && *i < end; ++i) {
      relax_contact(all, *i);
    }
    return 0.0F;
  };
  for (int sweep = 0; sweep < sweeps; ++sweep) tiles_.greatest(relax);
}

/// One slice of a bar cannot be moved by itself. Its joints would pull it back, and it would
/// rattle. So a loose body that is deep in one makes all of the way out.
void ContactSolver::spare_bent_bodies() {
  const SolverRows all = rows();
  std::vector<char> is_bent(all.bodies.size());
  for (const int index : drifting_) {
    is_bent[all.joints[index].m_solverBodyIdA] = is_bent[all.joints[index].m_solverBodyIdB] = 1;
  }
  is_bent[immovable] = 0;
  std::erase_if(overlapping_, [&](int contact) {
    btSolverConstraint& row = all.normals[contact];
    int &a = row.m_solverBodyIdA, &b = row.m_solverBodyIdB;
    if (is_bent[a] == 0 && is_bent[b] == 0) return false;
    if (is_bent[a] != 0) a = immovable;
    if (is_bent[b] != 0) b = immovable;
    const btScalar speed = row.m_rhsPenetration / row.m_jacDiagABInv -
                           bent_slack * gauges_[contact] * overlap_share / seconds_;
    if (a == b || speed <= 0) return true;
    const btScalar lightness = all.bodies[a].m_invMass.x() + all.bodies[b].m_invMass.x();
    row.m_jacDiagABInv = 1 / (lightness + set_spins(row));
    row.m_rhsPenetration = speed * row.m_jacDiagABInv;
    return false;
  });
}

/// Bullet's split impulses: velocities that move the bodies in this step and are then forgotten, so
/// that they add no energy.
void ContactSolver::undo_overlap() {
  const SolverRows all = rows();
  for (std::size_t i = 0; i < all.normals.size(); ++i) {
    if (all.normals[i].m_rhsPenetration > 0) overlapping_.push_back(static_cast<int>(i));
  }
  if (!drifting_.empty()) spare_bent_bodies();
  const auto push_apart = [&](std::size_t begin, std::size_t end) {
    auto contact = std::ranges::lower_bound(overlapping_, static_cast<int>(begin));
    for (; contact != overlapping_.end() && *contact < static_cast<int>(end); ++contact) {
      const btSolverConstraint& row = all.normals[*contact];
      RowPushes pair(all.bodies, row);
      const btScalar change = std::max(-row.m_appliedPushImpulse,
                                       row.m_rhsPenetration - pair.speed(row) * row.m_jacDiagABInv);
      pair.push(row, change);
      pair.save();
      row.m_appliedPushImpulse += change;
    }
    return 0.0F;
  };
  for (int sweep = 0; sweep < overlap_sweeps; ++sweep) {
    for (const int index : drifting_) {
      const btSolverConstraint& row = all.joints[index];
      RowPushes pair(all.bodies, row);
      pair.push(row, row.m_rhsPenetration - pair.speed(row) * row.m_jacDiagABInv);
      pair.save();
    }
    tiles_.greatest(push_apart);
  }
}

bool ContactSolver::solve(bool has_tumbled) {
  const SolverRows all = rows();
  if (all.normals.size() != gauges_.size() || all.frictions.size() != 2 * gauges_.size()) {
    throw std::logic_error("the solver's rows do not match its contacts");
  }
  if (!all.joints.empty()) temper_warm_start(all);
  bool accurate = sweep_until_accurate(usual_sweeps);
  if (!all.joints.empty()) {
    sweep_until_accurate(solve_joints(all, solver_accuracy * fall_, fall_) ? usual_sweeps
                                                                           : sheet_sweeps);
  } else if (!accurate) {
    const SweepFacts facts{seconds_, fall_, overlap_share, has_tumbled, up_};
    const IslandNeeds needs = island_needs(all, gauges_, facts);
    if (needs.exact_work > 0 &&
        solve_exactly(all, solver_accuracy * fall_, needs.exact_work,
                      needs.is_masonry ? std::optional(up_) : std::nullopt)) {
      sweep_until_accurate(usual_sweeps);
      accurate = true;
    } else if (tiles_.are_several() && all.bodies.size() > bodies_in_a_large_heap) {
      if (needs.more_sweeps > 0) sweep_around(needs.troubled, needs.more_sweeps);
    } else {
      accurate = sweep_until_accurate(needs.more_sweeps);
    }
    curb_runaway(all, fall_);
    if (!accurate && !needs.troubled.empty()) stop_sinking(all, gauges_, facts);
  }
  undo_overlap();

  btContactSolverInfo info;
  info.m_timeStep = seconds_;
  info.m_splitImpulseTurnErp = 1;
  info.m_splitImpulse = overlapping_.empty() && drifting_.empty() ? 0 : 1;
  const auto write_back = [&](std::size_t begin, std::size_t end) {
    writeBackBodies(static_cast<int>(begin), static_cast<int>(end), info);
  };
  if (tiles_.are_several()) {
    parallel_blocks(all.bodies.size(), 512, write_back);
  } else {
    write_back(0, all.bodies.size());
  }
  return accurate;
}

}  // namespace shatter
