// What Collisions can tell of depths and gaps, apart from its search for contacts.

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "physics/collision/collisions.h"

namespace shatter {

bool Collisions::meets_moving_plane(Index index, double seconds) const {
  const RigidBody& body = (*bodies_)[index];
  return std::ranges::any_of(planes_, [&](const PlaneShape& plane) {
    const HalfSpace space = half_space(plane);
    if (!space.body.moves()) return false;
    std::vector<ContactPoint> contacts;
    PlaneManifold(plane.manifolds[index]).find_contacts(body, index, space, 0, seconds, contacts);
    return !contacts.empty();
  });
}

Vec3 Collisions::way_out_of_planes(Index body, double slack) const {
  Vec3 way;
  for (const PlaneShape& plane : planes_) {
    const Plane now = half_space(plane).plane;
    const double depth = plane.manifolds[body].depth((*bodies_)[body], now) - dot(way, now.normal);
    if (depth > slack) way += now.normal * (depth - slack);
  }
  return way;
}

std::vector<std::pair<Index, Vec3>> Collisions::ways_out_of_colliders(std::span<const Index> moved,
                                                                      double slack_share) {
  for (const Index body : moved) follow(body);
  std::map<Index, Vec3> ways;
  for (const HullPair& pair : pairs_) {
    const auto [a, b] = pair_of(pair.key());
    if (std::min(passes_[a], passes_[b]) == no_pass || (is_scenery_[a] | is_scenery_[b]) == 0) {
      continue;
    }
    const PairSide inner = side_of(is_scenery_[a] != 0 ? b : a);
    if (inner.body.state != BodyState::awake) continue;
    const double slack = slack_share * inner.motion.gauge + pair.allowed_overlap();
    const Separation found = pair.overlap(side_of(a), side_of(b), slack);
    if (-found.distance <= slack) continue;
    const Vec3 out = is_scenery_[a] != 0 ? -found.normal : found.normal;
    Vec3& way = ways[inner.body_index];
    const double lacking = std::min(-found.distance, inner.hull.radius()) - slack - dot(way, out);
    way += out * std::max(lacking, 0.0);
  }
  return {ways.begin(), ways.end()};
}

double Collisions::height_over_floors(std::span<const Vec3> points, const Vec3& up) const {
  double least = infinity;
  for (const PlaneShape& plane : planes_) {
    const Plane now = half_space(plane).plane;
    if (dot(now.normal, up) < steepest_floor) continue;
    for (const Vec3& point : points) least = std::min(least, now.height_of(point));
  }
  return least;
}

Index Collisions::plane_above(Index index) const {
  const RigidBody& body = (*bodies_)[index];
  for (const PlaneShape& plane : planes_) {
    const Plane now = half_space(plane).plane;
    const bool has_sunk = plane.manifolds[index].depth(body, now) > body.reach;
    if (has_sunk && depth_below(body, now.flipped()) < 0) return plane.body;
  }
  return no_index;
}

void Collisions::measure_overlap(std::span<const Index> moved, Intrusion& deepest) {
  for (const Index index : moved) {
    const RigidBody& body = (*bodies_)[index];
    follow(index);
    if (!body.yields() || body.rounding > 0) continue;
    for (const PlaneShape& plane : planes_) {
      const HalfSpace space = half_space(plane);
      const double depth = depth_below(body, space.plane);
      if (depth <= deepest.depth) continue;
      const Index lowest = std::ranges::min(
          body.hulls, {}, [&](Index hull) { return space.plane.height_of(motions_[hull].centre); });
      deepest = {depth, {lowest, space.body.hulls.front()}};
    }
  }
  constexpr std::size_t block = 4096;
  std::vector<Intrusion> found(pairs_.size() / block + 1, deepest);
  parallel_blocks(moved.empty() ? 0 : pairs_.size(), block,
                  [&](std::size_t begin, std::size_t end) {
                    Intrusion& worst = found[begin / block];
                    for (const HullPair& pair : std::span(pairs_).subspan(begin, end - begin)) {
                      const auto [a, b] = pair_of(pair.key());
                      if (std::min(passes_[a], passes_[b]) == no_pass) continue;
                      const PairSide first = side_of(a), second = side_of(b);
                      if (first.body.rounding > 0 || second.body.rounding > 0) continue;
                      const double depth = -pair.overlap(first, second, worst.depth).distance;
                      if (depth > worst.depth) worst = {depth, {a, b}};
                    }
                  });
  deepest = std::ranges::max(found, {}, &Intrusion::depth);
}

double Collisions::clearance(Index body, const Vec3& point) const {
  double least = infinity;
  for (Index hull = 0; hull < hulls_.size(); ++hull) {
    const Box& box = fat_aabbs_[hull].box;
    if (body_of_[hull] == body || body_of_[hull] == no_index || box.empty()) continue;
    least =
        std::min(least, length_squared(max_each(max_each(box.min - point, point - box.max), {})));
  }
  return std::sqrt(least);
}

}  // namespace shatter
