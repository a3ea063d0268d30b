#include "physics/world/plane_touch.h"

#include <algorithm>
#include <utility>

namespace shatter {
namespace {

/// At most 0 for a body that is clear of the plane.
double depth_below(const RigidBody& body, const Plane& plane) {
  const double height = plane.height_of(body.pose.position);
  if (height > body.reach) return 0;
  const Vec3 up = transposed(body.turn) * plane.normal;
  double lowest = infinity;
  for (const Vec3& point : body.outline) lowest = std::min(lowest, dot(point, up));
  return body.rounding - height - lowest;
}

/// Cuts `near` down to its first point and up to three that surround the most area with it.
void keep_four(std::span<const Vec3> outline, const Vec3& normal, std::vector<Index>& near) {
  const Vec3 first = outline[near[0]];
  const Index far =
      std::ranges::max(near, {}, [&](Index i) { return length_squared(outline[i] - first); });
  const Vec3 across = cross(normal, outline[far] - first);
  const auto [left, right] =
      std::ranges::minmax(near, {}, [&](Index i) { return dot(outline[i], across); });
  near.resize(1);
  for (const Index vertex : {far, left, right}) {
    if (std::ranges::find(near, vertex) == near.end()) near.push_back(vertex);
  }
}

}  // namespace

void PlaneTouch::find_contacts(const RigidBody& body, Index body_index, const HalfSpace& space,
                               double size, double seconds, std::vector<ContactPoint>& contacts) {
  const Vec3& normal = space.plane.normal;
  const double height = space.plane.height_of(body.pose.position) - body.rounding;
  const double rise = dot(body.velocity - space.body.velocity_at(body.pose.position), normal);
  const double pad = contact_pad * size;
  const std::array<Corner, 4> before = std::exchange(corners_, {});
  if (height + std::min(rise, 0.0) * seconds - body.reach > pad) {
    allowance_ = 0;
    return;
  }

  // A point's height now is linear in its place on the body, and so is its height after the step.
  const Mat3 to_body = transposed(body.turn);
  const Vec3 up = to_body * normal;
  const Vec3 swing = to_body * cross(normal, body.spin - space.body.spin);
  if (allowance_ > 0) allowance_ = std::clamp(depth_below(body, space.plane), 0.0, allowance_);
  const Vec3 up_after = up + swing * seconds;
  const double level = pad - height - allowance_ - rise * seconds;

  thread_local std::vector<Index> near;
  near.clear();
  double lowest = infinity;
  for (Index i = 0; i < body.outline.size(); ++i) {
    const double after = dot(body.outline[i], up_after);
    if (after > level) continue;
    near.push_back(i);
    if (after < lowest) std::swap(near.front(), near.back());
    lowest = std::min(lowest, after);
  }
  if (near.size() > corners_.size()) keep_four(body.outline, up, near);
  std::ranges::sort(near);

  for (std::size_t k = 0; k < near.size(); ++k) {
    const auto old = std::ranges::find(before, near[k], &Corner::vertex);
    corners_[k] = old == before.end() ? Corner{near[k]} : *old;
    const Vec3& point = body.outline[near[k]];
    const double gap = height + dot(point, up) + allowance_;
    contacts.push_back({{body_index, space.body_index},
                        {body.hulls.front(), space.body.hulls.front()},
                        body.pose.position + body.turn * point - normal * body.rounding,
                        normal,
                        gap > 0 ? gap : std::min(gap + contact_slop * size, 0.0),
                        -rise - dot(point, swing),
                        &corners_[k].memory});
  }
}

double PlaneTouch::depth(const RigidBody& body, const Plane& plane) const {
  return depth_below(body, plane) - allowance_;
}

}  // namespace shatter
