#include "physics/world/world.h"

#include <algorithm>

namespace shatter {
namespace {

/// Of a body's size. It is more than the slop, so that a body at rest is never lifted.
constexpr double plane_slack = 3 * contact_slop;

// On a perfect plane a ball would roll, and a round shard rock, for ever. These take from the spin
// of what lies on something, in proportion to gravity.
constexpr double ball_resistance = 0.9;
constexpr double shard_resistance = 0.25;

/// A shard meets that resistance only once it has been in contact for this long, times sqrt(reach /
/// gravity), and so is left alone while it tumbles and while a pile finds its shape.
constexpr double lying_time = 7;

void resist_rolling(RigidBody& body, double gravity, double seconds) {
  body.contact_time =
      body.pushed ? body.contact_time + seconds : std::max(0.0, body.contact_time - seconds);
  const bool is_ball = body.rounding > 0;
  const bool lies =
      body.contact_time * body.contact_time * gravity > lying_time * lying_time * body.reach;
  if (!body.pushed || !(is_ball || lies)) return;
  const double loss = (is_ball ? ball_resistance : shard_resistance) * gravity * seconds;
  const double rim_speed = length(body.spin) * body.reach;
  body.spin *= rim_speed > loss ? 1 - loss / rim_speed : 0;
}

}  // namespace

World::World(const WorldSettings& settings)
    : settings_(settings),
      collisions_(bodies_, settings.origin),
      dynamics_(bodies_, settings),
      sleep_(bodies_, collisions_, settings) {}

Index World::enlist(RigidBody body) {
  body.turn = to_matrix(body.pose.rotation);
  for (const Vec3& point : body.outline) {
    body.reach = std::max(body.reach, length(point) + body.rounding);
  }
  bodies_.push_back(std::move(body));
  const Index index = count_of(bodies_) - 1;
  dynamics_.place(index);
  if (bodies_[index].state == BodyState::awake) sleep_.wake(index, time_);
  return index;
}

Index World::add_body(RigidBody body, Index parent) {
  const Index index = enlist(std::move(body));
  collisions_.attach(index, parent);
  return index;
}

Index World::add_mesh(RigidBody body) {
  const Index index = enlist(std::move(body));
  collisions_.attach_mesh(index);
  return index;
}

Index World::add_plane(RigidBody body, const Plane& at_rest) {
  body.hulls = {add_hull(Hull(std::array{body.pivot}, settings_.unit_length))};
  const Index index = enlist(std::move(body));
  collisions_.attach_plane(index, at_rest);
  return index;
}

void World::remove_body(Index index) {
  collisions_.detach(index);
  RigidBody& body = bodies_[index];
  body.state = BodyState::gone;
  body.hulls = std::vector<Index>();
  body.outline = std::vector<Vec3>();
}

void World::wake(Index body) {
  if (bodies_[body].yields()) sleep_.wake(body, time_);
}

void World::push(Index index, const Vec3& impulse, const Vec3& at) {
  const RigidBody& body = bodies_[index];
  if (!body.yields()) return;
  add_motion(index, impulse / body.mass,
             dynamics_.spin_from(index, cross(at - body.pose.position, impulse)));
}

void World::add_motion(Index index, const Vec3& velocity, const Vec3& spin) {
  RigidBody& body = bodies_[index];
  if (!body.yields()) return;
  if (body.sleeps()) wake(index);
  body.velocity += velocity;
  body.spin += spin;
}

void World::drive(Index index, const Pose& target, double seconds) {
  RigidBody& body = bodies_[index];
  Quat change = target.rotation * inverse(body.pose.rotation);
  if (change.w < 0) change = -change;
  const Vec3 axis{change.x, change.y, change.z};
  body.velocity = (target.position - body.pose.position) / seconds;
  body.spin = normalized(axis) * (2 * std::atan2(length(axis), change.w) / seconds);
  body.state = BodyState::driven;
}

void World::halt(Index index) {
  RigidBody& body = bodies_[index];
  body.state = BodyState::fixed;
  body.velocity = body.spin = {};
}

void World::begin_step(double seconds) {
  step_ = seconds;
  for (RigidBody& body : bodies_) {
    if (body.state != BodyState::awake) continue;
    body.velocity += settings_.gravity * seconds;
    resist_rolling(body, length(settings_.gravity), seconds);
  }
}

void World::find_contacts() {
  moving_.clear();
  bool any_driven = false;
  for (Index body = 0; body < bodies_.size(); ++body) {
    if (bodies_[body].moves()) moving_.push_back(body);
    any_driven = any_driven || bodies_[body].state == BodyState::driven;
  }
  for (Index body = 0; any_driven && body < bodies_.size(); ++body) {
    if (!bodies_[body].sleeps() || !collisions_.meets_moving_plane(body, step_)) continue;
    wake(body);
    moving_.push_back(body);
  }
  contacts_.clear();
  presses_.clear();
  if (moving_.empty()) return;
  collisions_.find_contacts(moving_, step_, contacts_);
  const std::vector<Index> woken = sleep_.wake_struck(contacts_, time_, step_);
  collisions_.add_contacts(woken, step_, contacts_);
  moving_.insert(moving_.end(), woken.begin(), woken.end());
  if (any_driven) take_out_presses();
}

void World::take_out_presses() {
  std::erase_if(contacts_, [&](const ContactPoint& contact) {
    const BodyState first = bodies_[contact.bodies[0]].state;
    const BodyState second = bodies_[contact.bodies[1]].state;
    if (first == BodyState::awake || second == BodyState::awake) return false;
    if (contact.approach > 0 && contact.closes_within(step_)) {
      const Hit hit{contact.bodies, contact.hulls, contact.at, contact.normal, contact.approach};
      presses_.push_back(first == BodyState::driven ? hit.swapped() : hit);
    }
    return true;
  });
}

void World::end_step() {
  dynamics_.advance(moving_, contacts_, step_);
  time_ += step_;
  if (++steps_ % 2 == 0) sleep_.update(moving_, contacts_, time_);
}

double World::mobility(Index index, const Vec3& at, const Vec3& direction) const {
  const RigidBody& body = bodies_[index];
  if (!body.yields()) return 0;
  const Vec3 lever = cross(at - body.pose.position, direction);
  return 1 / body.mass + dot(lever, dynamics_.spin_from(index, lever));
}

std::vector<Hit> World::hits(double speed) const {
  std::vector<Hit> points;
  for (const ContactPoint& contact : contacts_) {
    if (contact.approach <= speed || !contact.closes_within(step_)) continue;
    const Hit hit{contact.bodies, contact.hulls, contact.at, contact.normal, contact.approach};
    points.push_back(hit.bodies[0] < hit.bodies[1] ? hit : hit.swapped());
  }
  std::ranges::stable_sort(points, {}, &Hit::bodies);

  std::vector<Hit> merged;
  for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
    Hit hit{points[first].bodies, points[first].hulls};
    for (; end < points.size() && points[end].bodies == hit.bodies; ++end) {
      hit.at += points[end].at;
      hit.normal += points[end].normal * points[end].speed;
      hit.speed = std::max(hit.speed, points[end].speed);
    }
    hit.at = hit.at / static_cast<double>(end - first);
    hit.normal = normalized(hit.normal, points[first].normal);
    hit.mass = 1 / (mobility(hit.bodies[0], hit.at, hit.normal) +
                    mobility(hit.bodies[1], hit.at, hit.normal));
    merged.push_back(hit);
  }
  return merged;
}

void World::clear_planes() {
  for (const Index index : moving_) {
    RigidBody& body = bodies_[index];
    if (body.state != BodyState::awake) continue;
    const double slack = plane_slack * std::min(2 * body.reach, settings_.unit_length);
    const Vec3 way = collisions_.way_out_of_planes(index, slack);
    if (way == Vec3{}) continue;
    body.pose.position += way;
    dynamics_.place(index);
  }
}

}  // namespace shatter
