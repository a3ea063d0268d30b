#include "physics/collision/plane_manifold.h"

#include <algorithm>
#include <utility>

namespace shatter {

double depth_below(const RigidBody& body, const Plane& plane) {
  const double height = plane.height_of(body.pose.position);
  if (height > body.reach) return 0;
  const Vec3 up = transposed(body.turn) * plane.normal;
  double lowest = infinity;
  for (const Vec3& point : body.outline) lowest = std::min(lowest, dot(point, up));
  return body.rounding - height - lowest;
}

// Keeps the lowest points, those that bore weight a step ago, and those that surround the most
// area. A rough face rests on a few of its many points, and would tremble if they came and went.
void PlaneManifold::choose(std::span<const Vec3> outline, const Vec3& up,
                           std::vector<Index>& near) const {
  std::ranges::partial_sort(near, near.begin() + 2, {},
                            [&](Index i) { return dot(outline[i], up); });
  std::array<Index, std::tuple_size_v<decltype(corners_)>> kept{near[0], near[1]};
  std::size_t count = 2;
  const auto keep = [&](Index vertex) {
    const bool is_new = std::ranges::count(std::span(kept).first(count), vertex) == 0;
    if (is_new && count < kept.size()) kept[count++] = vertex;
  };
  for (const Corner& corner : corners_) {
    if (corner.warm_start.force > 0) keep(corner.vertex);
  }
  const Vec3 first = outline[near[0]];
  const Index far =
      std::ranges::max(near, {}, [&](Index i) { return length_squared(outline[i] - first); });
  const Vec3 across = cross(up, outline[far] - first);
  const auto [left, right] =
      std::ranges::minmax(near, {}, [&](Index i) { return dot(outline[i], across); });
  for (const Index vertex : {far, left, right}) keep(vertex);
  near.assign(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(count));
}

void PlaneManifold::find_contacts(const RigidBody& body, Index body_index, const HalfSpace& space,
                                  double size, double seconds,
                                  std::vector<ContactPoint>& contacts) {
  const Vec3& normal = space.plane.normal;
  const double height = space.plane.height_of(body.pose.position) - body.rounding;
  const double rise = dot(body.velocity - space.body.velocity_at(body.pose.position), normal);
  const double pad = speculative_margin * size;

  if (height + std::min(rise, 0.0) * seconds - body.reach > pad) {
    allowed_overlap_ = 0;
    if (corners_[0].vertex != no_index) corners_ = {};
    return;
  }

  // A point's height now is linear in its place on the body, and so is its height after the step.
  const Mat3 to_body = transposed(body.turn);
  const Vec3 up = to_body * normal;
  const Vec3 swing = to_body * cross(normal, body.spin - space.body.spin);
  if (allowed_overlap_ > 0)
    allowed_overlap_ = std::clamp(depth_below(body, space.plane), 0.0, allowed_overlap_);
  const Vec3 up_after = up + swing * seconds;
  const double level = pad - height - allowed_overlap_ - rise * seconds;

  thread_local std::vector<Index> near;
  near.clear();
  for (Index i = 0; i < body.outline.size(); ++i) {
    if (dot(body.outline[i], up_after) <= level) near.push_back(i);
  }
  if (near.size() > 4) choose(body.outline, up_after, near);
  const auto before = std::exchange(corners_, {});
  std::ranges::sort(near);

  for (std::size_t k = 0; k < near.size(); ++k) {
    const auto old = std::ranges::find(before, near[k], &Corner::vertex);
    corners_[k] = old == before.end() ? Corner{near[k]} : *old;
    const Vec3& point = body.outline[near[k]];
    const double gap = height + dot(point, up) + allowed_overlap_;
    contacts.push_back({{body_index, space.body_index},
                        {body.hulls.front(), space.body.hulls.front()},
                        body.pose.position + body.turn * point - normal * body.rounding,
                        normal,
                        gap > 0 ? gap : std::min(gap + contact_slop * size, 0.0),
                        -rise - dot(point, swing),
                        size,
                        &corners_[k].warm_start});
  }
}

double PlaneManifold::depth(const RigidBody& body, const Plane& plane) const {
  return depth_below(body, plane) - allowed_overlap_;
}

}  // namespace shatter
