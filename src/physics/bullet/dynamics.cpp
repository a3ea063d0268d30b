#include "physics/bullet/dynamics.h"

#include <algorithm>
#include <utility>

#include "base/groups.h"
#include "base/parallel.h"
#include "geometry/disjoint_sets.h"
#include "physics/bullet/bullet_body.h"
#include "physics/bullet/contact_solver.h"

namespace shatter {

/// Bodies that touch one another, and so are solved together.
struct Dynamics::Island {
  std::span<const Index> bodies;
  std::span<ContactPoint*> contacts;
  std::span<Joint* const> joints;

  [[nodiscard]] bool is_large() const { return Tiles::are_worthwhile(contacts.size()); }

  /// Starts to load the contacts that follow this one, and then their warm starts.
  [[gnu::always_inline]] void prefetch_after(std::size_t contact) const {
    constexpr std::size_t lead = 4;
    if (contact + 2 * lead >= contacts.size()) return;
    prefetch_bytes(contacts[contact + 2 * lead], sizeof(ContactPoint));
    __builtin_prefetch(contacts[contact + lead]->warm_start);
  }

  /// Calls `work(i)` for each i below `count`, on several threads if the island is large.
  template <typename Work>
  void share_out(std::size_t count, const Work& work) const {
    const auto some = [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) work(i);
    };
    return is_large() ? parallel_blocks(count, 512, some) : some(0, count);
  }
};

namespace {

/// Of impulses that are not accurate. A little under 1, so that those which only push against each
/// other die away.
constexpr double warm_start_share = 0.95;

// No body leaves a step at more than this many times the speed of the fastest other that it came
// with, or this many times its own. A wedge under a heavy slab would shoot out like a bullet, where
// a real one crumbles.
constexpr double greatest_gain = 2.2;
constexpr double own_gain = 1.05;

constexpr double tumbling_turn = radians(30);

double top_speed(const RigidBody& body) {
  return length(body.velocity) + length(body.spin) * body.reach;
}

/// Whether a body slides without turning, and lay on what it touches before the step as well.
bool is_gliding(const RigidBody& body, std::span<ContactPoint* const> contacts,
                const WorldSettings& settings, double seconds) {
  constexpr double slight = 0.1;
  const Vec3 change = settings.gravity * seconds + body.jolt;
  const double fall = settings.pull() * seconds;
  return length(body.spin) * body.reach < slight * length(body.velocity) &&
         std::ranges::all_of(contacts, [&](const ContactPoint* contact) {
           return contact->impulse == Vec3{} ||
                  std::abs(dot(change, contact->normal)) < slight * fall;
         });
}

}  // namespace

Dynamics::Dynamics(std::vector<RigidBody>& bodies, const WorldSettings& settings)
    : bodies_(&bodies), settings_(settings), large_solver_(std::make_unique<ContactSolver>()) {
  check_bullet_allocations();
}

Dynamics::~Dynamics() = default;

void Dynamics::place(Index index) {
  const RigidBody& body = (*bodies_)[index];
  bullet_bodies_.resize(bodies_->size());
  if (!bullet_bodies_[index]) bullet_bodies_[index] = std::make_unique<BulletBody>(body, settings_);
  bullet_bodies_[index]->take_pose(body, settings_);
}

void Dynamics::remove(Index body) { bullet_bodies_[body].reset(); }

Vec3 Dynamics::spin_from(Index body, const Vec3& angular_impulse) const {
  const double unit = settings_.unit_mass * settings_.unit_length * settings_.unit_length;
  return from_bullet(bullet_bodies_[body]->rigid.getInvInertiaTensorWorld() *
                     to_bullet(angular_impulse / unit));
}

void Dynamics::resolve(std::span<const Index> moving, std::span<ContactPoint> contacts,
                       std::span<Joint> joints, double seconds,
                       const std::function<bool(const ContactPoint&)>& is_wanted) {
  slots_.resize(bodies_->size(), no_index);
  solver_bodies_.resize(moving.size());
  withheld_.assign(moving.size(), {});
  for (Index i = 0; i < moving.size(); ++i) slots_[moving[i]] = i;
  DisjointSets sets(moving.size());
  const auto slots_of = [&](const std::array<Index, 2>& pair) {
    return std::array{slots_[pair[0]], pair[1] == no_index ? no_index : slots_[pair[1]]};
  };
  const auto join = [&](const std::array<Index, 2>& pair) {
    const auto [a, b] = slots_of(pair);
    if (a != no_index && b != no_index) sets.join(a, b);
  };
  for (const ContactPoint& contact : contacts) join(contact.bodies);
  for (const Joint& joint : joints) join(joint.bodies);
  std::vector<Index> island_of(moving.size());
  Index count = 0;
  for (Index i = 0; i < moving.size(); ++i) {
    island_of[i] = sets.find(i) == i ? count++ : island_of[sets.find(i)];
  }
  const Grouped<Index> bodies(count, [&](const auto& put) {
    for (Index i = 0; i < moving.size(); ++i) put(island_of[i], moving[i]);
  });
  Grouped<ContactPoint*> touches(count, [&](const auto& put) {
    for (ContactPoint& contact : contacts) {
      put(island_of[std::min(slots_[contact.bodies[0]], slots_[contact.bodies[1]])], &contact);
    }
  });
  const Grouped<Joint*> ties(count, [&](const auto& put) {
    for (Joint& joint : joints) {
      const Index slot = std::ranges::min(slots_of(joint.bodies));
      if (slot != no_index) put(island_of[slot], &joint);
    }
  });

  const auto island = [&](std::size_t i) { return Island{bodies[i], touches[i], ties[i]}; };
  const auto is_due = [&](std::size_t i) {
    const auto calls_for_it = [&](const ContactPoint* c) { return !is_wanted || is_wanted(*c); };
    return std::ranges::any_of(touches[i], calls_for_it) || (!is_wanted && !ties[i].empty());
  };
  // Islands share nothing that Bullet writes to, so each thread can have a solver of its own. One
  // that waits for help with a large island may take up other work, and so must not be using it.
  const auto solve_large = [&] {
    for (std::size_t i = 0; i < count; ++i) {
      if (island(i).is_large() && is_due(i)) solve(*large_solver_, island(i), seconds);
    }
  };
  const auto solve_small = [&] {
    parallel_blocks(count, 64, [&](std::size_t begin, std::size_t end) {
      thread_local ContactSolver solver;
      for (std::size_t i = begin; i < end; ++i) {
        if (!island(i).is_large() && is_due(i)) solve(solver, island(i), seconds);
      }
    });
  };
  if (Tiles::are_worthwhile(contacts.size())) {
    parallel_invoke(solve_large, solve_small);
  } else {
    solve_small();
  }
  for (const Index body : moving) slots_[body] = no_index;
}

void Dynamics::integrate(std::span<const Index> moving, double seconds) {
  parallel_blocks(moving.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (const Index body : moving.subspan(begin, end - begin)) move(body, seconds);
  });
}

Tiles Dynamics::tiles_of(const Island& island) const {
  if (!island.is_large()) return Tiles(island.contacts.size());
  std::vector<Vec3> places;
  places.reserve(island.bodies.size());
  for (const Index body : island.bodies) places.push_back((*bodies_)[body].pose.position);
  const auto place_of = [&](Index body) {
    const int number = number_of(body);
    return number == ContactSolver::immovable ? no_index : static_cast<Index>(number - 1);
  };
  return {places, place_of, island.contacts};
}

void Dynamics::solve(ContactSolver& solver, const Island& island, double seconds) {
  int number = 0;
  for (const Index body : island.bodies) solver_bodies_[slots_[body]] = ++number;
  const double scale = 1 / settings_.unit_length;
  solver.begin(to_bullet(seconds), to_bullet(settings_.pull() * seconds * scale),
               to_bullet(normalized(-settings_.gravity, {})), island.bodies.size(),
               tiles_of(island));
  island.share_out(island.bodies.size(), [&](std::size_t i) {
    const Index body = island.bodies[i];
    btRigidBody& rigid = bullet_bodies_[body]->rigid;
    rigid.setLinearVelocity(to_bullet((*bodies_)[body].velocity * scale));
    rigid.setAngularVelocity(to_bullet((*bodies_)[body].spin));
    solver.set_body(number_of(body), rigid);
  });
  island.share_out(island.contacts.size(), [&](std::size_t i) {
    island.prefetch_after(i);
    give(solver, static_cast<int>(i), *island.contacts[i], seconds);
  });
  solver.start_warm();
  for (const Joint* joint : island.joints) give(solver, *joint);
  const std::size_t turned = std::ranges::count_if(
      island.bodies, [&](Index body) { return (*bodies_)[body].turned > tumbling_turn; });
  take_results(solver, island,
               solver.solve(2 * turned > island.bodies.size()) ? 1 : warm_start_share, seconds);
}

void Dynamics::take_results(const ContactSolver& solver, const Island& island, double share,
                            double seconds) {
  solver.tiles().greatest([&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      island.prefetch_after(i);
      ContactPoint& contact = *island.contacts[i];
      const int number = static_cast<int>(i);
      const double along = solver.normal_impulse(number);
      contact.impulse =
          along > 0 ? (contact.normal * along + from_bullet(solver.sliding_impulse(number))) *
                          (settings_.unit_mass * settings_.unit_length)
                    : Vec3{};
      if (contact.warm_start != nullptr) remember(contact, share, seconds);
      note_push(*bodies_, contact);
    }
    return 0.0F;
  });
  int number = 0;
  for (Joint* joint : island.joints) {
    for (JointRow& row : joint->rows()) {
      row.impulse = solver.joint_impulse(number++) * impulse_unit(row, settings_);
    }
    note_push(*bodies_, *joint);
  }

  double fastest = settings_.pull() * seconds, next_fastest = fastest;
  for (const Index body : island.bodies) {
    const double speed = top_speed((*bodies_)[body]);
    next_fastest = std::max(next_fastest, std::min(speed, fastest));
    fastest = std::max(fastest, speed);
  }
  island.share_out(island.bodies.size(), [&](std::size_t i) {
    RigidBody& body = (*bodies_)[island.bodies[i]];
    const btRigidBody& rigid = bullet_bodies_[island.bodies[i]]->rigid;
    // A body that the solver left alone keeps its velocity to the last bit.
    if (body.state == BodyState::driven || !body.pushed) return;
    const Vec3 velocity = from_bullet(rigid.getLinearVelocity()) * settings_.unit_length;
    const Vec3 spin = from_bullet(rigid.getAngularVelocity());
    const double own = top_speed(body);
    const double limit =
        std::max(greatest_gain * (own < fastest ? fastest : next_fastest), own_gain * own);
    const double allowed =
        std::min(1.0, limit / std::max(length(velocity), length(spin) * body.reach / 2));
    body.take_velocity(velocity * allowed, spin * allowed);
    if (allowed < 1) withheld_[slots_[island.bodies[i]]] = velocity * ((1 - allowed) * body.mass);
    body.glides = island.bodies.size() == 1 && island.joints.empty() &&
                  is_gliding(body, island.contacts, settings_, seconds);
  });
  return_momentum(island);
}

/// In an island that nothing holds, what the speed limit took from a body goes to all that were
/// pushed, so that none is lost.
void Dynamics::return_momentum(const Island& island) {
  Vec3 momentum;
  for (const Index body : island.bodies) momentum += withheld_[slots_[body]];
  const auto is_grounded = [&](const ContactPoint* contact) {
    return contact->impulse != Vec3{} &&
           (number_of(contact->bodies[0]) == ContactSolver::immovable ||
            number_of(contact->bodies[1]) == ContactSolver::immovable);
  };
  if (momentum == Vec3{} || !island.joints.empty() ||
      std::ranges::any_of(island.contacts, is_grounded))
    return;
  double mass = 0;
  for (const Index index : island.bodies) {
    const RigidBody& body = (*bodies_)[index];
    if (body.state == BodyState::driven) return;  // It takes any amount.
    if (body.pushed) mass += body.mass;
  }
  for (const Index index : island.bodies) {
    RigidBody& body = (*bodies_)[index];
    if (body.pushed) body.take_velocity(body.velocity + momentum / mass, body.spin);
  }
}

double Dynamics::lighter_mass(const ContactPoint& contact) const {
  const double a = (*bodies_)[contact.bodies[0]].mass;
  const double b = (*bodies_)[contact.bodies[1]].mass;
  return a > 0 && (b == 0 || a < b) ? a : b;
}

double Dynamics::rebound_of(const ContactPoint& contact, double seconds) const {
  if (contact.approach <= settings_.bouncing_speed(seconds)) return 0;
  const double restitution =
      settings_.restitution_between((*bodies_)[contact.bodies[0]], (*bodies_)[contact.bodies[1]]);
  return restitution * (contact.approach - length(settings_.gravity) * seconds);
}

int Dynamics::number_of(Index body) const {
  const bool moves = body != no_index && slots_[body] != no_index;
  return moves ? solver_bodies_[slots_[body]] : ContactSolver::immovable;
}

void Dynamics::give(ContactSolver& solver, const Joint& joint) const {
  for (const JointRow& row : joint.rows()) {
    solver.add_joint_row(number_of(joint.bodies[0]), number_of(joint.bodies[1]),
                         in_bullet_units(row, settings_));
  }
}

void Dynamics::give(ContactSolver& solver, int number, const ContactPoint& contact,
                    double seconds) const {
  const RigidBody& a = (*bodies_)[contact.bodies[0]];
  const RigidBody& b = (*bodies_)[contact.bodies[1]];
  const double scale = 1 / settings_.unit_length;
  const double unit = lighter_mass(contact) * seconds * scale / settings_.unit_mass;
  const WarmStart warm_start = contact.warm_start != nullptr ? *contact.warm_start : WarmStart{};
  // A contact that has yet to close is only slowed so that it does. It bounces a step later.
  const double parting =
      std::max<double>(warm_start.rebound, contact.gap > 0 ? 0 : rebound_of(contact, seconds));
  solver.set_contact(number, {.a = number_of(contact.bodies[0]),
                              .b = number_of(contact.bodies[1]),
                              .arm_a = to_bullet((contact.at - a.pose.position) * scale),
                              .arm_b = to_bullet((contact.at - b.pose.position) * scale),
                              .normal = to_bullet(contact.normal),
                              .gap = to_bullet(contact.gap * scale),
                              .gauge = to_bullet(contact.gauge * scale),
                              .parting_speed = to_bullet(parting * scale),
                              .friction = to_bullet(settings_.friction_between(a, b)),
                              .impulse = to_bullet(warm_start.force * unit),
                              .sliding = to_bullet(to_double(warm_start.friction) * unit)});
}

/// A load is kept for the next step, but a blow is not.
void Dynamics::remember(const ContactPoint& contact, double share, double seconds) const {
  WarmStart& warm_start = *contact.warm_start;
  const bool was_rebounding = std::exchange(warm_start, {}).rebound != 0;
  if (contact.impulse == Vec3{} || was_rebounding) return;
  if (contact.approach <= settings_.bouncing_speed(seconds)) {
    const Vec3 force = contact.impulse * (share / (lighter_mass(contact) * seconds));
    const double along = dot(force, contact.normal);
    warm_start = {static_cast<float>(along), to_float(force - contact.normal * along)};
  } else if (contact.gap > 0) {
    warm_start.rebound = static_cast<float>(rebound_of(contact, seconds));
  }
}

void Dynamics::move(Index index, double seconds) {
  RigidBody& body = (*bodies_)[index];
  BulletBody& bullet = *bullet_bodies_[index];
  // Under a steady force, the mean velocity of the step follows the parabola exactly.
  const bool is_steady = body.glides || (!body.pushed && body.state == BodyState::awake);
  const Vec3 mean =
      body.velocity - (is_steady ? (settings_.gravity * seconds + body.jolt) / 2 : Vec3{});
  if (mean == Vec3{} && body.spin == Vec3{}) return;

  bullet.rigid.setLinearVelocity(to_bullet(mean * (1 / settings_.unit_length)));
  bullet.rigid.setAngularVelocity(to_bullet(body.spin));
  btTransform next;
  bullet.rigid.predictIntegratedTransform(to_bullet(seconds), next);
  bullet.rigid.proceedToTransform(next);
  bullet.give_pose(body, settings_);
}

}  // namespace shatter
