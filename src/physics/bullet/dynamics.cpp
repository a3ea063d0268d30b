#include "physics/bullet/dynamics.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/parallel.h"
#include "geometry/disjoint_sets.h"
#include "physics/bullet/bullet_math.h"
#include "physics/bullet/contact_solver.h"
#include "physics/bullet/principal_axes.h"

namespace shatter {

struct Dynamics::BulletBody {
  btRigidBody rigid{0, nullptr, nullptr};
  Quat axes;  ///< Bullet keeps a body along its principal axes.
  btScalar hardest_impulse = 0;
};

/// Bodies that touch one another, and so are solved together.
struct Dynamics::Island {
  std::span<const Index> bodies;
  std::span<const ContactPoint* const> contacts;
};

namespace {

/// Of the greatest. About its own length, a needle would spin up faster than any step can follow.
constexpr double least_moment_share = 0.01;

// In units of the speed that gravity adds in a step.
constexpr double solver_accuracy = 0.005;  ///< An error this small never adds up to a visible move.
constexpr double bouncing_speed = 5;       ///< Well above what a resting contact sees.

/// Items in the order of their groups, which are numbered from 0.
template <typename Item>
struct Grouped {
  std::vector<Item> items;
  std::vector<Index> starts;

  template <typename GroupOf, typename ItemAt>
  Grouped(std::size_t count, std::size_t groups, GroupOf group_of, ItemAt item_at)
      : items(count), starts(groups + 2) {
    for (std::size_t i = 0; i < count; ++i) ++starts[group_of(i) + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = 0; i < count; ++i) items[starts[group_of(i) + 1]++] = item_at(i);
  }

  [[nodiscard]] std::span<const Item> operator[](std::size_t group) const {
    return std::span(items).subspan(starts[group], starts[group + 1] - starts[group]);
  }
};

double friction_between(const RigidBody& a, const RigidBody& b, const WorldSettings& settings) {
  // Grit rolls between loose pieces. With their full friction, heaps stand a fifth too high.
  constexpr double loose_share = 0.6;
  const double share = a.mass > 0 && b.mass > 0 ? loose_share : 1;
  return a.friction.value_or(b.friction.value_or(settings.friction * share));
}

}  // namespace

Dynamics::Dynamics(std::vector<RigidBody>& bodies, const WorldSettings& settings)
    : bodies_(&bodies), settings_(settings), immovable_(std::make_unique<BulletBody>()) {}

Dynamics::~Dynamics() = default;

void Dynamics::place(Index index) {
  const RigidBody& body = (*bodies_)[index];
  const double unit = settings_.unit_length;
  bullet_bodies_.resize(bodies_->size());
  if (!bullet_bodies_[index]) {
    bullet_bodies_[index] = std::make_unique<BulletBody>();
    btRigidBody& rigid = bullet_bodies_[index]->rigid;
    rigid.setFlags(0);  // No gyroscopic term: a free shard keeps its spin and its energy.
    if (body.mass > 0) {
      const auto [axes, moments] = principal_axes(body.inertia);

      const double least = least_moment_share * moments[max_axis(moments)];
      const Vec3 inertia = max_each(moments, {least, least, least});
      bullet_bodies_[index]->axes = axes;
      rigid.setMassProps(to_bullet(body.mass / settings_.unit_mass),
                         to_bullet(inertia / (settings_.unit_mass * unit * unit)));
    } else {
      rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
  }
  BulletBody& bullet = *bullet_bodies_[index];
  bullet.rigid.setCenterOfMassTransform(
      btTransform(to_bullet(to_matrix(body.pose.rotation * bullet.axes)),
                  to_bullet((body.pose.position - settings_.origin) / unit)));
}

Vec3 Dynamics::spin_from(Index body, const Vec3& angular_impulse) const {
  const double unit = settings_.unit_mass * settings_.unit_length * settings_.unit_length;
  return from_bullet(bullet_bodies_[body]->rigid.getInvInertiaTensorWorld() *
                     to_bullet(angular_impulse / unit));
}

void Dynamics::advance(std::span<const Index> moving, std::span<const ContactPoint> contacts,
                       double seconds) {
  std::vector<Index> slots(bodies_->size(), no_index);
  for (Index i = 0; i < moving.size(); ++i) slots[moving[i]] = i;
  DisjointSets sets(moving.size());
  for (const ContactPoint& contact : contacts) {
    const Index a = slots[contact.bodies[0]];
    const Index b = slots[contact.bodies[1]];
    if (a != no_index && b != no_index) sets.join(a, b);
  }
  std::vector<Index> island_of(moving.size());
  Index count = 0;
  for (Index i = 0; i < moving.size(); ++i) {
    island_of[i] = sets.find(i) == i ? count++ : island_of[sets.find(i)];
  }
  const Grouped<Index> bodies(
      moving.size(), count, [&](std::size_t i) { return island_of[i]; },
      [&](std::size_t i) { return moving[i]; });
  const Grouped<const ContactPoint*> touches(
      contacts.size(), count,
      [&](std::size_t i) {
        return island_of[std::min(slots[contacts[i].bodies[0]], slots[contacts[i].bodies[1]])];
      },
      [&](std::size_t i) { return &contacts[i]; });

  // Islands share nothing that Bullet writes to, so each thread can have a solver of its own.
  parallel_blocks(count, 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      for (const Index body : bodies[i]) (*bodies_)[body].pushed = false;
      if (!touches[i].empty()) solve({bodies[i], touches[i]}, seconds);
      for (const Index body : bodies[i]) integrate(body, seconds);
    }
  });
}

void Dynamics::solve(const Island& island, double seconds) {
  thread_local ContactSolver solver;
  thread_local std::vector<btCollisionObject*> objects;
  const double scale = 1 / settings_.unit_length;
  objects.clear();
  for (const Index body : island.bodies) {
    btRigidBody& rigid = bullet_bodies_[body]->rigid;
    rigid.setLinearVelocity(to_bullet((*bodies_)[body].velocity * scale));
    rigid.setAngularVelocity(to_bullet((*bodies_)[body].spin));
    objects.push_back(&rigid);
  }
  solver.clear();
  for (const ContactPoint* contact : island.contacts) give(solver, *contact, seconds);
  solver.solve(objects, to_bullet(seconds),
               to_bullet(solver_accuracy * settings_.pull() * seconds * scale));
  for (std::size_t i = 0; i < island.contacts.size(); ++i) {
    take(solver.point(i), *island.contacts[i], seconds);
  }

  for (const Index index : island.bodies) {
    RigidBody& body = (*bodies_)[index];
    const btRigidBody& rigid = bullet_bodies_[index]->rigid;
    // A body that the solver left alone keeps its velocity to the last bit.
    if (body.state == BodyState::driven ||
        (!body.pushed && rigid.getLinearVelocity() == to_bullet(body.velocity * scale))) {
      continue;
    }
    const Vec3 velocity = from_bullet(rigid.getLinearVelocity()) * settings_.unit_length;
    body.jolt = velocity - body.velocity;
    body.velocity = velocity;
    body.spin = from_bullet(rigid.getAngularVelocity());
  }
}

/// Bullet's impulse for a remembered force of 1.
double Dynamics::impulse_unit(const ContactPoint& contact, double seconds) const {
  const double a = (*bodies_)[contact.bodies[0]].mass;
  const double b = (*bodies_)[contact.bodies[1]].mass;
  const double lighter = a > 0 && (b == 0 || a < b) ? a : b;
  return lighter * seconds / (settings_.unit_mass * settings_.unit_length);
}

/// Slower contacts do not bounce, or nothing would ever lie still.
bool Dynamics::is_blow(const ContactPoint& contact, double seconds) const {
  return contact.approach > bouncing_speed * settings_.pull() * seconds;
}

double Dynamics::rebound_of(const ContactPoint& contact, double seconds) const {
  if (!is_blow(contact, seconds)) return 0;
  return settings_.restitution * (contact.approach - length(settings_.gravity) * seconds);
}

void Dynamics::give(ContactSolver& solver, const ContactPoint& contact, double seconds) const {
  const auto rigid_of = [&](Index body) -> btRigidBody& {
    return ((*bodies_)[body].moves() ? bullet_bodies_[body] : immovable_)->rigid;
  };
  const auto [a, b] = contact.bodies;
  const double scale = 1 / settings_.unit_length;
  const double unit = impulse_unit(contact, seconds);
  const WarmStart& warm_start = *contact.warm_start;
  // A contact that has yet to close is only slowed so that it does. It bounces a step later.
  const double parting =
      std::max<double>(warm_start.rebound, contact.gap > 0 ? 0 : rebound_of(contact, seconds));
  btManifoldPoint& point =
      solver.add(rigid_of(a), rigid_of(b),
                 {to_bullet(parting * scale), to_bullet(to_double(warm_start.friction) * unit)});
  point.m_positionWorldOnA = to_bullet((contact.at - settings_.origin) * scale);
  point.m_positionWorldOnB = point.m_positionWorldOnA;
  point.m_normalWorldOnB = to_bullet(contact.normal);
  point.m_distance1 = to_bullet(contact.gap * scale);
  point.m_combinedFriction = to_bullet(friction_between((*bodies_)[a], (*bodies_)[b], settings_));
  point.m_appliedImpulse = to_bullet(warm_start.force * unit);
}

void Dynamics::take(const btManifoldPoint& point, const ContactPoint& contact, double seconds) {
  const WarmStart before = std::exchange(*contact.warm_start, {});
  if (point.m_appliedImpulse <= ContactSolver::no_impulse) return;
  if (!is_blow(contact, seconds) && before.rebound == 0) {
    const double per_unit = 1 / impulse_unit(contact, seconds);
    const btVector3 friction = point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                               point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
    contact.warm_start->force = static_cast<float>(point.m_appliedImpulse * per_unit);
    contact.warm_start->friction = to_float(from_bullet(friction) * per_unit);
  } else if (contact.gap > 0 && before.rebound == 0) {
    contact.warm_start->rebound = static_cast<float>(rebound_of(contact, seconds));
  }
  for (const Index index : contact.bodies) {
    RigidBody& body = (*bodies_)[index];
    if (!body.moves()) continue;
    btScalar& hardest = bullet_bodies_[index]->hardest_impulse;
    if (std::exchange(body.pushed, true) && point.m_appliedImpulse <= hardest) continue;
    hardest = point.m_appliedImpulse;
    body.jolt_at = contact.at;
  }
}

void Dynamics::integrate(Index index, double seconds) {
  RigidBody& body = (*bodies_)[index];
  BulletBody& bullet = *bullet_bodies_[index];
  // In free flight, the mean velocity of the step follows the parabola exactly.
  const bool flies = !body.pushed && body.state == BodyState::awake;
  const Vec3 mean = body.velocity - settings_.gravity * (flies ? seconds / 2 : 0);
  if (mean == Vec3{} && body.spin == Vec3{}) return;

  bullet.rigid.setLinearVelocity(to_bullet(mean * (1 / settings_.unit_length)));
  bullet.rigid.setAngularVelocity(to_bullet(body.spin));
  btTransform next;
  bullet.rigid.predictIntegratedTransform(to_bullet(seconds), next);
  bullet.rigid.proceedToTransform(next);

  const Quat rotation = from_bullet(next.getBasis()) * inverse(bullet.axes);
  body.set_pose({settings_.origin + from_bullet(next.getOrigin()) * settings_.unit_length,
                 dot(rotation, body.pose.rotation) < 0 ? -rotation : rotation});
}

}  // namespace shatter
