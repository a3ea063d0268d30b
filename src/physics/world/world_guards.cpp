// What a World does after the solver, so that nothing ends up beyond a plane or a collider.

#include <algorithm>

#include "base/parallel.h"
#include "physics/world/world.h"

namespace shatter {
namespace {

/// Of a body's gauge. It is more than the slop, so that a body at rest is never lifted.
constexpr double plane_slack = 3 * contact_slop;

/// The same against other colliders. A corner may stand this far out of a hull's rounded shape.
constexpr double collider_slack = 0.012;

/// Of its thickness: how far a hull's centre is put in front of a surface that it crossed.
constexpr double put_back_share = 0.25;

/// Enough for the corner of a room.
constexpr int most_put_backs = 4;

/// The sine of the narrowest wedge, between a collider and a plane, that a body is squeezed out of.
constexpr double narrowest_wedge = 0.1;

}  // namespace

void World::lift_from_planes(Index index) {
  RigidBody& body = bodies_[index];
  const double gauge = body.hulls.size() == 1 ? collisions_.hull(body.hulls[0]).gauge() : infinity;
  const double slack = plane_slack * std::min({2 * body.reach, settings_.unit_length, gauge});
  const Vec3 way = collisions_.way_out_of_planes(index, slack);
  if (way == Vec3{}) return;
  body.pose.position += way;
  dynamics_.place(index);
}

void World::clear_planes() {
  if (stock_ || !barriers_.empty()) return;  // With barriers, each step has seen to it.
  for (const Index index : moving_) {
    if (bodies_[index].state == BodyState::awake) lift_from_planes(index);
  }
}

void World::put_back(Index index, const Barriers::Crossing& crossing) {
  RigidBody& body = bodies_[index];
  const Hull& hull = collisions_.hull(crossing.hull);
  const double depth =
      crossing.depth + put_back_share * std::max(hull.thickness(), hull.gauge() / 8);
  body.pose.position += crossing.normal * depth;
  const Vec3 lift = collisions_.way_out_of_planes(index, 0);
  if (const double undone = -dot(lift, crossing.normal); undone > 0) {
    const Vec3 along = crossing.normal + lift * (undone / length_squared(lift));
    if (length(along) > narrowest_wedge) body.pose.position += along * (undone / dot(along, along));
  }
  body.pose.position += lift;
  dynamics_.place(index);

  const Vec3 at = body.to_world(hull.centre());
  const double approach =
      dot(bodies_[crossing.barrier].velocity_at(at) - body.velocity, crossing.normal);
  if (approach > 0) body.velocity += crossing.normal * approach;
}

// For a body that no shift can clear, such as one that the surface runs through from the start.
void World::stick_to(Index scenery, Index index) {
  RigidBody& body = bodies_[index];
  body.set_pose(barriers_.carried_by(scenery, index));
  body.velocity = bodies_[scenery].velocity_at(body.pose.position);
  body.spin = bodies_[scenery].spin;
  dynamics_.place(index);
  lift_from_planes(index);
}

/// Returns whether it has crossed all the same.
bool World::keep_in_front(Index index) {
  auto crossing = barriers_.find_crossing(index);
  for (int tries = 0; crossing && tries < most_put_backs; ++tries) {
    put_back(index, *crossing);
    crossing = barriers_.find_crossing(index);
  }
  if (!crossing) return false;
  stick_to(crossing->barrier, index);
  return barriers_.find_crossing(index).has_value();
}

void World::keep_out_of_scenery() {
  std::vector<char> crosses(bodies_.size());
  if (!stock_) {
    parallel_blocks(moving_.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (const Index index : std::span(moving_).subspan(begin, end - begin)) {
        if (bodies_[index].state != BodyState::awake) continue;
        lift_from_planes(index);
        crosses[index] = keep_in_front(index) ? 1 : 0;
      }
    });
    // Each centre is on its right side now, so the way out of a thin floor is the way back.
    for (const auto& [index, way] : collisions_.ways_out_of_colliders(moving_, collider_slack)) {
      bodies_[index].pose.position += way;
      dynamics_.place(index);
      lift_from_planes(index);
      crosses[index] = keep_in_front(index) ? 1 : 0;
    }
  }
  for (const Index index : moving_) {
    const bool may_cross = stock_ || crosses[index] != 0 || barriers_.is_passing();
    if (may_cross && bodies_[index].yields()) barriers_.count_crossings(index);
  }
}

void World::measure_overlap(Intrusion& deepest) {
  collisions_.measure_overlap(moving_, deepest);
  if (barriers_.empty()) return;
  // What is held may have started inside a collider, and never moves.
  for (Index body = 0; body < bodies_.size(); ++body) {
    if (bodies_[body].moves() || !has_measured_) barriers_.measure_depth(body, deepest);
  }
  has_measured_ = true;
}

bool World::stands_on_scenery(std::span<const Vec3> points, const Vec3& up, double gap) const {
  return collisions_.height_over_floors(points, up) <= gap ||
         std::ranges::any_of(points, [&](const Vec3& at) { return barriers_.bears(at, up, gap); });
}

std::vector<std::array<Index, 2>> World::passed() const {
  std::vector<std::array<Index, 2>> all = barriers_.passed();
  // The fast path lifts every body out of the planes.
  for (Index index = 0; stock_ && index < bodies_.size(); ++index) {
    if (!bodies_[index].yields()) continue;
    const Index plane = collisions_.plane_above(index);
    if (plane == no_index) continue;
    for (const Index hull : bodies_[index].hulls) all.push_back({hull, plane});
  }
  return all;
}

}  // namespace shatter
