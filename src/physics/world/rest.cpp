#include "physics/world/rest.h"

#include <algorithm>
#include <utility>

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

constexpr double support_travel = 0.04;  ///< Of the size of the body that rests on it.
constexpr double waking_speed = 0.25;    ///< Times sqrt(gravity * size).

}  // namespace

double Rest::size_of(const RigidBody& body) const {
  return std::max(1.6 * body.reach, settings_.unit_length / 2);
}

void Rest::wake(Index index, double now) {
  RigidBody& body = (*bodies_)[index];
  if (body.sleeps()) body.state = BodyState::awake;
  watches_.resize(bodies_->size());
  watches_[index].marks.fill({body.pose, now});
}

std::vector<Index> Rest::wake_struck(std::span<const ContactPoint> contacts, double now,
                                     double seconds) {
  std::vector<Index> woken;
  for (const ContactPoint& contact : contacts) {
    for (std::size_t side = 0; side < 2; ++side) {
      const RigidBody& body = (*bodies_)[contact.bodies[side]];
      if (!body.sleeps() || !contact.closes_within(seconds)) continue;
      const RigidBody& other = (*bodies_)[contact.bodies[1 - side]];
      const double speed = contact.approach - length(settings_.gravity) * seconds;
      const double needed = waking_speed * std::sqrt(settings_.pull() * size_of(body));
      const double heft = body.state == BodyState::held ? 8 : std::min(other.mass / body.mass, 4.0);
      if (other.state != BodyState::driven && speed * heft < needed) continue;
      wake(contact.bodies[side], now);
      woken.push_back(contact.bodies[side]);
    }
  }
  return woken;
}

bool Rest::has_settled(Index index, double now) {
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

/// Two frozen bodies must not hold each other up in the air.
bool Rest::reaches_firm_ground(Index body) {
  std::vector<Index> open{body};
  watches_[body].visit = ++visits_;
  while (!open.empty()) {
    const Index next = open.back();
    open.pop_back();
    for (const Support& support : watches_[next].supports) {
      const Index under = collisions_->body_of(support.hull);
      if (under == no_index) continue;
      const BodyState state = (*bodies_)[under].state;
      if (state == BodyState::fixed || state == BodyState::held) return true;
      if (state == BodyState::frozen && std::exchange(watches_[under].visit, visits_) != visits_) {
        open.push_back(under);
      }
    }
  }
  return false;
}

bool Rest::has_lost_support(Index body) const {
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

void Rest::update(std::span<const Index> moving, std::span<const ContactPoint> contacts,
                  double now) {
  if (settings_.gravity == Vec3{}) return;
  watches_.resize(bodies_->size());
  for (Index body = 0; body < bodies_->size(); ++body) {
    if ((*bodies_)[body].state == BodyState::frozen && has_lost_support(body)) wake(body, now);
  }

  std::vector<char> settled(bodies_->size());
  for (const Index body : moving) {
    if ((*bodies_)[body].state != BodyState::awake || !has_settled(body, now)) continue;
    settled[body] = 1;
    watches_[body].supports.clear();
  }
  const Vec3 up = -normalized(settings_.gravity);
  for (const ContactPoint& contact : contacts) {
    for (std::size_t side = 0; side < 2; ++side) {
      if (settled[contact.bodies[side]] == 0 || contact.memory->force <= 0) continue;
      if (dot(contact.normal, side == 0 ? up : -up) < -0.3) continue;
      const RigidBody& other = (*bodies_)[contact.bodies[1 - side]];
      if (other.state == BodyState::driven) settled[contact.bodies[side]] = 0;
      watches_[contact.bodies[side]].supports.push_back(
          {contact.hulls[1 - side], other.to_rest(contact.at), contact.at});
    }
  }
  for (const Index index : moving) {
    if (settled[index] == 0 || !reaches_firm_ground(index)) continue;
    RigidBody& body = (*bodies_)[index];
    body.state = BodyState::frozen;
    body.velocity = body.spin = {};
  }
}

}  // namespace shatter
