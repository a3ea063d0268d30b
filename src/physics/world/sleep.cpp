#include "physics/world/sleep.h"

#include <algorithm>
#include <utility>

#include "base/groups.h"

namespace shatter {
namespace {

/// A body has settled once it has stayed within `travel` times its size for `wait` times
/// sqrt(size / gravity). The second rule catches one that creeps, and the third a sliver that
/// rattles on the spot.
struct SettlingRule {
  double travel, wait;
  bool counts_turning = true;
};
constexpr std::array<SettlingRule, 3> settling_rules{{{0.008, 1.5}, {0.05, 6}, {0.12, 10, false}}};

// A bent thing creeps if it stays under this speed, times sqrt(gravity * a typical shard's size),
// for this long, times sqrt(size / gravity), and has not become faster by this factor.
constexpr double creeping_speed = 0.1;
constexpr double creeping_wait = 4;
constexpr double gathering = 1.5;

constexpr double support_travel = 0.04;  ///< Of the size of the body that rests on it.
constexpr double waking_speed = 0.25;    ///< Times sqrt(gravity * size).

/// A heavier striker wakes a sleeper at a lower speed, but only so much lower: or a boulder that
/// trembles would keep all the grit around it awake.
constexpr double greatest_mass_factor = 4;
constexpr double held_mass_factor = 8;     ///< No friction holds a held body, so a touch wakes it.
constexpr double driven_mass_factor = 32;  ///< For a body that has a moving collider behind it.

/// A contact that presses down by more than this share of its force is a load, not a support.
constexpr double steepest_support = 0.3;

}  // namespace

double Sleep::size_of(const RigidBody& body) const {
  return std::max(size_per_radius * body.reach, settings_.unit_length / 2);
}

void Sleep::wake(Index index, double now) {
  RigidBody& body = (*bodies_)[index];
  if (body.sleeps()) body.state = BodyState::awake;
  watches_.resize(bodies_->size());
  watches_[index].marks.fill({body.pose, now});
  watches_[index].is_tied = false;
  watches_[index].creep = {0, now};
}

DisjointSets Sleep::joined_sets(std::span<const Joint> joints) const {
  DisjointSets sets(bodies_->size());
  for (const Joint& joint : joints) {
    const auto [a, b] = joint.bodies;
    if (b != no_index && (*bodies_)[a].yields() && (*bodies_)[b].yields()) sets.join(a, b);
  }
  return sets;
}

std::vector<Index> Sleep::wake_joined(std::span<const Joint> joints, double now) {
  if (joints.empty()) return {};
  DisjointSets sets = joined_sets(joints);
  std::vector<char> stirs(bodies_->size());
  for (Index body = 0; body < bodies_->size(); ++body) {
    if ((*bodies_)[body].state == BodyState::awake) stirs[sets.find(body)] = 1;
  }
  std::vector<Index> woken;
  for (Index body = 0; body < bodies_->size(); ++body) {
    if (!(*bodies_)[body].sleeps() || stirs[sets.find(body)] == 0) continue;
    wake(body, now);
    woken.push_back(body);
  }
  return woken;
}

/// Bent metal has no way to creep, so when it seems to, that is the solver's error. It has settled
/// once it has been slow for a while without gathering speed.
void Sleep::settle_creeping(std::span<const Joint> joints, double now, std::vector<char>& settled) {
  DisjointSets sets = joined_sets(joints);
  struct Set {
    double energy = 0, mass = 0;  ///< The energy is doubled.
    bool is_bent = false, swings = false;
  };
  std::vector<Set> facts(bodies_->size());
  for (const Joint& joint : joints) {
    Set& set = facts[sets.find(joint.bodies[(*bodies_)[joint.bodies[0]].yields() ? 0 : 1])];
    (joint.rows().front().drift_speed ? set.is_bent : set.swings) = true;
  }
  for (Index index = 0; index < facts.size(); ++index) {
    const RigidBody& body = (*bodies_)[index];
    if (body.state != BodyState::awake) continue;
    Set& set = facts[sets.find(index)];
    set.energy +=
        body.mass * (length_squared(body.velocity) + length_squared(body.spin * body.reach) / 2);
    set.mass += body.mass;
  }
  const double brisk = std::sqrt(settings_.pull() * settings_.unit_length);
  for (Index index = 0; index < facts.size(); ++index) {
    const Set& set = facts[sets.find(index)];
    if ((*bodies_)[index].state != BodyState::awake || !set.is_bent || set.swings) continue;
    const double speed = std::sqrt(set.energy / set.mass);
    Creep& creep = watches_[index].creep;
    if (speed > std::min(creeping_speed * brisk, gathering * creep.speed)) creep = {speed, now};
    if (settled[index] != 0 || (now - creep.time) * settings_.pull() < creeping_wait * brisk)
      continue;
    settled[index] = 1;
    watches_[index].supports.clear();
  }
}

/// Leaves a joined body settled only if its whole set is, and has firm ground somewhere.
void Sleep::settle_joined(std::span<const Joint> joints, std::vector<char>& settled) {
  DisjointSets sets = joined_sets(joints);
  std::vector<char> stirs(bodies_->size()), firm(bodies_->size());
  std::vector<Index> members;
  for (const Joint& joint : joints) {
    for (const std::size_t side : {0U, 1U}) {
      const Index body = joint.bodies[side], other = joint.bodies[1 - side];
      if (body == no_index || (*bodies_)[body].state != BodyState::awake) continue;
      members.push_back(body);
      const Index set = sets.find(body);
      if (settled[body] == 0) stirs[set] = 1;
      if (stirs[set] != 0 || firm[set] != 0) continue;
      const bool hangs = (other == no_index || !(*bodies_)[other].yields()) &&
                         std::ranges::any_of(joint.rows(), &JointRow::impulse);
      firm[set] = hangs || reaches_firm_ground(body) ? 1 : 0;
    }
  }
  for (const Index body : members) {
    watches_[body].is_tied = stirs[sets.find(body)] == 0 && firm[sets.find(body)] != 0;
    settled[body] = watches_[body].is_tied ? 1 : 0;
  }
}

std::vector<Index> Sleep::wake_loads_of(std::vector<Index> bodies, double now) {
  if (bodies.empty()) return {};
  watches_.resize(bodies_->size());
  const Grouped<Index> loads(bodies_->size(), [&](const auto& put) {
    for (Index body = 0; body < bodies_->size(); ++body) {
      if ((*bodies_)[body].state != BodyState::asleep) continue;
      for (const Support& support : watches_[body].supports) {
        const Index under = collisions_->body_of(support.hull);
        if (under != no_index) put(under, body);
      }
    }
  });
  const std::ptrdiff_t given = std::ssize(bodies);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (const Index load : loads[bodies[i]]) {
      if (!(*bodies_)[load].sleeps()) continue;
      wake(load, now);
      bodies.push_back(load);
    }
  }
  return {bodies.begin() + given, bodies.end()};
}

/// Per body: whether it is driven, or a row of moving bodies leads from it to one that is.
std::vector<char> Sleep::driven_through(std::span<const ContactPoint> contacts,
                                        double seconds) const {
  std::vector<char> driven(bodies_->size());
  if (!any_is_driven(*bodies_)) return driven;
  DisjointSets sets(bodies_->size());
  for (const ContactPoint& contact : contacts) {
    const auto [a, b] = contact.bodies;
    if ((*bodies_)[a].moves() && (*bodies_)[b].moves() && contact.closes_within(seconds))
      sets.join(a, b);
  }
  for (Index body = 0; body < driven.size(); ++body) {
    if ((*bodies_)[body].state == BodyState::driven) driven[sets.find(body)] = 1;
  }
  for (Index body = 0; body < driven.size(); ++body) driven[body] = driven[sets.find(body)];
  return driven;
}

std::vector<Index> Sleep::wake_struck(std::span<const ContactPoint> contacts,
                                      std::span<const Joint> joints, double now, double seconds) {
  std::vector<Index> woken, shoved;
  const std::vector<char> driven = driven_through(contacts, seconds);
  for (const ContactPoint& contact : contacts) {
    for (std::size_t side = 0; side < 2; ++side) {
      const RigidBody& body = (*bodies_)[contact.bodies[side]];
      if (!body.sleeps() || !contact.closes_within(seconds)) continue;
      const RigidBody& other = (*bodies_)[contact.bodies[1 - side]];
      const double speed = contact.approach - length(settings_.gravity) * seconds;
      const double needed = waking_speed * std::sqrt(settings_.pull() * size_of(body));
      const double mass_factor = body.state == BodyState::held
                                     ? held_mass_factor
                                     : std::min(other.mass / body.mass, greatest_mass_factor);
      const bool is_shoved = other.state == BodyState::driven ||
                             (driven[contact.bodies[1 - side]] != 0 &&
                              dot(other.velocity - settings_.gravity * seconds, contact.normal) *
                                      (side == 0 ? 1 : -1) * driven_mass_factor >
                                  needed);
      if (!is_shoved && speed * mass_factor < needed) continue;
      if (is_shoved) shoved.push_back(contact.bodies[side]);
      wake(contact.bodies[side], now);
      woken.push_back(contact.bodies[side]);
    }
  }
  std::ranges::copy(wake_loads_of(std::move(shoved), now), std::back_inserter(woken));
  if (!woken.empty()) std::ranges::copy(wake_joined(joints, now), std::back_inserter(woken));
  return woken;
}

bool Sleep::has_settled(Index index, double now) {
  const RigidBody& body = (*bodies_)[index];
  const double size = size_of(body);
  // However large a body is, a move that is large beside the shards around it shows.
  const double yardstick = std::min(size, 2 * settings_.unit_length);
  bool settled = false;
  for (std::size_t i = 0; i < settling_rules.size(); ++i) {
    Mark& mark = watches_[index].marks[i];
    const Quat change = body.pose.rotation * inverse(mark.pose.rotation);
    const double swing = 2 * length({change.x, change.y, change.z}) * body.reach;
    const double travel = distance(body.pose.position, mark.pose.position) +
                          (settling_rules[i].counts_turning ? swing : 0);
    if (travel > settling_rules[i].travel * yardstick) mark = {body.pose, now};
    const double waited = (now - mark.time) / settling_rules[i].wait;
    settled = settled || waited * waited * settings_.pull() > size;
  }
  return settled;
}

/// Two sleeping bodies must not hold each other up in the air.
bool Sleep::reaches_firm_ground(Index body) {
  std::vector<Index> open{body};
  watches_[body].visit = ++visits_;
  while (!open.empty()) {
    const Index next = open.back();
    open.pop_back();
    if (watches_[next].is_tied) return true;
    for (const Support& support : watches_[next].supports) {
      const Index under = collisions_->body_of(support.hull);
      if (under == no_index) continue;
      const BodyState state = (*bodies_)[under].state;
      if (state == BodyState::fixed || state == BodyState::held) return true;
      if (state == BodyState::asleep && std::exchange(watches_[under].visit, visits_) != visits_) {
        open.push_back(under);
      }
    }
  }
  return false;
}

bool Sleep::has_lost_support(Index body) const {
  const double limit = support_travel * std::min(size_of((*bodies_)[body]), settings_.unit_length);
  return std::ranges::any_of(watches_[body].supports, [&](const Support& support) {
    const Index under = collisions_->body_of(support.hull);
    if (under == no_index) return true;
    const RigidBody& other = (*bodies_)[under];
    return other.state == BodyState::driven ||
           (other.moves() &&
            length_squared(other.to_world(support.at_rest) - support.at) > limit * limit);
  });
}

void Sleep::update(std::span<const Index> moving, std::span<const ContactPoint> contacts,
                   std::span<const Joint> joints, double now) {
  if (settings_.gravity == Vec3{}) return;
  watches_.resize(bodies_->size());
  for (Index body = 0; body < bodies_->size(); ++body) {
    if ((*bodies_)[body].state == BodyState::asleep && has_lost_support(body)) wake(body, now);
  }

  std::vector<char> settled(bodies_->size());
  for (const Index body : moving) {
    if ((*bodies_)[body].state != BodyState::awake || !has_settled(body, now)) continue;
    settled[body] = 1;
    watches_[body].supports.clear();
  }
  if (!joints.empty()) settle_creeping(joints, now, settled);
  const Vec3 up = -normalized(settings_.gravity);
  for (const ContactPoint& contact : contacts) {
    for (std::size_t side = 0; side < 2; ++side) {
      if (settled[contact.bodies[side]] == 0 || contact.impulse == Vec3{}) continue;
      if (dot(contact.normal, side == 0 ? up : -up) < -steepest_support) continue;
      const RigidBody& other = (*bodies_)[contact.bodies[1 - side]];
      if (other.state == BodyState::driven) settled[contact.bodies[side]] = 0;
      watches_[contact.bodies[side]].supports.push_back(
          {contact.hulls[1 - side], other.to_rest(contact.at), contact.at});
    }
  }
  if (!joints.empty()) settle_joined(joints, settled);
  for (const Index index : moving) {
    if (settled[index] == 0 || !reaches_firm_ground(index)) continue;
    RigidBody& body = (*bodies_)[index];
    body.state = BodyState::asleep;
    body.velocity = body.spin = {};
  }
}

}  // namespace shatter
