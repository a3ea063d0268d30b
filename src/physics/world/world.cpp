#include "physics/world/world.h"

#include <algorithm>

#include "geometry/rotation_vector.h"
#include "physics/collision/scenery_hulls.h"

namespace shatter {
namespace {

/// As a share of a contact's gauge, the overlap that is worth solving a step a second time for.
constexpr double knock_on_overlap = 0.04;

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

// A link that carries one this many times as heavy flutters, and needs short steps for this many
// seconds after.
constexpr double straining_ratio = 100;
constexpr double strain_memory = 0.25;

/// Whether a contact holds up a body that hangs below a far lighter one.
bool is_strained_link(const ContactPoint& contact, std::span<const RigidBody> bodies,
                      const Vec3& up) {
  const RigidBody &a = bodies[contact.bodies[0]], &b = bodies[contact.bodies[1]];
  const auto [light, heavy] = std::minmax(a.mass, b.mass);
  const Vec3 along = a.mass > b.mass ? up : -up;
  return light > 0 && heavy > straining_ratio * light && a.hulls.size() > 1 && b.hulls.size() > 1 &&
         dot(contact.impulse, along) > length(contact.impulse) / 2 &&
         dot(b.pose.position - a.pose.position, along) > 0;
}

/// So many contacts join up into one island, of which a knock-on concerns only small parts.
constexpr std::size_t contacts_in_a_crowd = 4096;

/// Keeps the contacts of the bodies that sink into each other, and of those that they touch.
void keep_near_sinking(std::vector<ContactPoint>& contacts,
                       const std::function<bool(const ContactPoint&)>& sinks,
                       std::span<const RigidBody> bodies) {
  std::vector<char> sinking(bodies.size()), near(bodies.size());
  const auto mark = [&](std::vector<char>& marks, const ContactPoint& contact) {
    for (const Index body : contact.bodies) marks[body] = bodies[body].yields() ? 1 : 0;
  };
  const auto has = [](const std::vector<char>& marks, const ContactPoint& contact) {
    return (marks[contact.bodies[0]] | marks[contact.bodies[1]]) != 0;
  };
  for (const ContactPoint& contact : contacts) {
    if (sinks(contact)) mark(sinking, contact);
  }
  for (const ContactPoint& contact : contacts) {
    if (has(sinking, contact)) mark(near, contact);
  }
  std::erase_if(contacts, [&](const ContactPoint& contact) { return !has(near, contact); });
}

}  // namespace

World::World(const WorldSettings& settings)
    : settings_(settings),
      collisions_(bodies_, settings.origin, settings.unit_length),
      dynamics_(bodies_, settings),
      sleep_(bodies_, collisions_, settings),
      barriers_(bodies_, collisions_) {
  if (settings.stock_bullet) stock_.emplace(bodies_, collisions_, settings);
}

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
  if (stock_) stock_->add_body(index);
  return index;
}

Index World::add_box(RigidBody body, const Box& box) {
  body.hulls = {add_hull(box_hull(box, settings_.unit_length))};
  const Index index = add_body(std::move(body));
  barriers_.add(index, box_surface(box), true);
  return index;
}

Index World::add_ball(RigidBody body, const Sphere& sphere) {
  body.hulls = {add_hull(Hull(std::array{sphere.at}, sphere.radius))};
  const Index index = add_body(std::move(body));
  barriers_.add(index, sphere_surface(sphere), true);
  return index;
}

Index World::add_mesh(RigidBody body, const Surface& mesh) {
  for (Hull& triangle : triangle_hulls(mesh, settings_.unit_length)) {
    body.hulls.push_back(add_hull(std::move(triangle)));
  }
  const Index index = enlist(std::move(body));
  if (bodies_[index].hulls.empty()) return index;
  collisions_.attach_mesh(index);
  barriers_.add(index, mesh, false);
  if (stock_) stock_->add_mesh(index, mesh);
  return index;
}

Index World::add_plane(RigidBody body, const Plane& at_rest) {
  body.hulls = {add_hull(Hull(std::array{body.pivot}, settings_.unit_length))};
  const Index index = enlist(std::move(body));
  collisions_.attach_plane(index, at_rest);
  if (stock_) stock_->add_plane(index, at_rest);
  return index;
}

void World::remove_body(Index index) {
  collisions_.detach(index);
  dynamics_.remove(index);
  if (stock_) stock_->remove(index);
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

void World::undo_jolt(Index index, double share) {
  RigidBody& body = bodies_[index];
  if (body.state != BodyState::awake) return;
  body.velocity -= body.jolt * share;
  body.spin -= body.spin_jolt * share;
  body.jolt = body.spin_jolt = {};
}

void World::drive(Index index, const Pose& target, double seconds) {
  RigidBody& body = bodies_[index];
  body.velocity = (target.position - body.pose.position) / seconds;
  body.spin = rotation_vector(target.rotation * inverse(body.pose.rotation)) / seconds;
  body.state = BodyState::driven;
}

void World::halt(Index index) {
  RigidBody& body = bodies_[index];
  body.state = BodyState::fixed;
  body.velocity = body.spin = {};
}

void World::spare_contacts(std::vector<PairKey> pairs) {
  spared_ = std::move(pairs);
  update_spared();
}

void World::spare_briefly(std::span<const PairKey> pairs, double seconds) {
  for (const PairKey pair : pairs) briefly_spared_.emplace_back(pair, time_ + seconds);
  update_spared();
}

void World::update_spared() {
  std::vector<PairKey> pairs = spared_;
  for (const auto& [pair, until] : briefly_spared_) pairs.push_back(pair);
  collisions_.spare(std::move(pairs));
}

void World::begin_step(double seconds) {
  step_ = seconds;
  if (std::erase_if(briefly_spared_, [&](const auto& pair) { return pair.second <= time_; }) > 0) {
    update_spared();
  }
  for (RigidBody& body : bodies_) {
    if (body.state != BodyState::awake) continue;
    body.velocity += settings_.gravity * seconds;
    resist_rolling(body, length(settings_.gravity), seconds);
  }
}

void World::shorten_step(double seconds) {
  for (RigidBody& body : bodies_) {
    if (body.state == BodyState::awake) body.velocity -= settings_.gravity * (step_ - seconds);
  }
  step_ = seconds;
}

void World::find_contacts() {
  moving_.clear();
  std::vector<Index> lifting;
  for (Index body = 0; body < bodies_.size(); ++body) {
    if (bodies_[body].state == BodyState::driven) lifting.push_back(body);
  }
  const bool any_driven = !lifting.empty();
  for (Index body = 0; any_driven && body < bodies_.size(); ++body) {
    if (!bodies_[body].sleeps() || !collisions_.meets_moving_plane(body, step_)) continue;
    wake(body);
    lifting.push_back(body);
  }
  sleep_.wake_loads_of(std::move(lifting), time_);
  sleep_.wake_joined(joints_, time_);
  for (Index body = 0; body < bodies_.size(); ++body) {
    if (bodies_[body].moves()) moving_.push_back(body);
  }
  presses_.clear();
  if (moving_.empty()) return contacts_.clear();
  const TimeStep step{step_, settings_.gravity * step_};
  collisions_.find_contacts(moving_, step, contacts_);
  const std::vector<Index> woken = sleep_.wake_struck(contacts_, joints_, time_, step_);
  collisions_.add_contacts(woken, step, contacts_);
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

// Contacts look ahead along the velocities that the step began with. A body that was then stopped
// or struck meets others that nobody expected, so the search is made again around those.
void World::resolve_knock_ons(double breaking_speed) {
  const auto is_jolted = [&](Index index) {
    const RigidBody& body = bodies_[index];
    if (!body.pushed) return false;
    const double gauge = std::min(collisions_.hull(body.hulls[0]).gauge(), settings_.unit_length);
    const double change =
        length(body.jolt + settings_.gravity * step_) + length(body.spin_jolt) * body.reach;
    return change * step_ > knock_on_overlap * gauge;
  };
  std::vector<Index> jolted;
  std::ranges::copy_if(moving_, std::back_inserter(jolted), is_jolted);
  if (jolted.empty()) return;

  const TimeStep step{step_, {}};
  std::vector<ContactPoint>& more = knock_ons_;
  collisions_.find_contacts_again(jolted, step, more);
  const auto sinks = [&](const ContactPoint& contact) {
    return contact.approach * step_ - std::max(contact.gap, 0.0) > knock_on_overlap * contact.gauge;
  };
  const auto must_wait = [&](const ContactPoint& contact) {
    const RigidBody& a = bodies_[contact.bodies[0]];
    const RigidBody& b = bodies_[contact.bodies[1]];
    return (a.state != BodyState::awake && b.state != BodyState::awake) ||
           ((a.can_break || b.can_break) && contact.approach > breaking_speed && sinks(contact));
  };
  std::erase_if(more, must_wait);
  if (std::ranges::none_of(more, sinks)) return;
  if (more.size() > contacts_in_a_crowd) keep_near_sinking(more, sinks, bodies_);

  const std::vector<Index> woken = sleep_.wake_struck(more, joints_, time_, step_);
  for (const Index body : woken) bodies_[body].forget_push();
  moving_.insert(moving_.end(), woken.begin(), woken.end());
  // What the jolted bodies touch must not be pushed into what it touches in turn.
  std::vector<Index> touched;
  for (const ContactPoint& contact : more) {
    for (const Index body : contact.bodies) {
      if (bodies_[body].state == BodyState::awake && !is_jolted(body)) touched.push_back(body);
    }
  }
  std::ranges::sort(touched);
  touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
  collisions_.add_contacts(touched, step, more);
  std::erase_if(more, must_wait);
  for (ContactPoint& contact : more) {
    contact.warm_start = nullptr;
    contact.gap = std::max(contact.gap, 0.0);
  }
  // Joints have only what is left of their strength.
  std::vector<Joint> rest = joints_;
  for (Joint& joint : rest) {
    for (JointRow& row : joint.rows()) {
      row.lower -= row.impulse;
      row.upper -= std::exchange(row.impulse, 0);
    }
  }
  dynamics_.resolve(moving_, more, rest, step_, sinks);
  for (std::size_t i = 0; i < rest.size(); ++i) {
    for (std::size_t k = 0; k < rest[i].count; ++k) {
      joints_[i].all_rows[k].impulse += rest[i].all_rows[k].impulse;
    }
  }
  std::ranges::copy_if(more, std::back_inserter(contacts_),
                       [](const ContactPoint& contact) { return contact.impulse != Vec3{}; });
}

void World::end_step(double breaking_speed) {
  for (const Index body : moving_) bodies_[body].forget_push();
  if (!stock_) {
    dynamics_.resolve(moving_, contacts_, joints_, step_);
    resolve_knock_ons(breaking_speed);
  }
  if (contacts_.size() < contacts_in_a_crowd) {
    const Vec3 up = normalized(-settings_.gravity, {});
    const auto strains = [&](const ContactPoint& c) { return is_strained_link(c, bodies_, up); };
    if (std::ranges::any_of(contacts_, strains)) strained_until_ = time_ + strain_memory;
  }
  barriers_.note_places(moving_);
  if (!stock_) {
    dynamics_.integrate(moving_, step_);
  } else if (!moving_.empty()) {
    contacts_ = stock_->advance(joints_, step_);
    for (const Index body : moving_) dynamics_.place(body);
  }
  if (!barriers_.empty()) keep_out_of_scenery();
  time_ += step_;
  // Every other step will do, but not always the same ones, or a crumb that hops on the spot could
  // be in the air whenever it is looked at.
  constexpr int steps_in_a_rhythm = 16;
  ++steps_;
  if ((steps_ + steps_ / steps_in_a_rhythm) % 2 == 0)
    sleep_.update(moving_, contacts_, joints_, time_);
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

}  // namespace shatter
