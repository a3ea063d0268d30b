#include "physics/collision/hull_pair.h"

#include <algorithm>

namespace shatter {
namespace {

// As shares of the smaller hull's size.
constexpr double search_after = 0.01;  ///< Until they move this far, the old points serve.
constexpr double same_point = 0.04;    ///< Points this close are one.
constexpr double slid_apart = 0.03;    ///< The two ends of a point no longer face each other.

}  // namespace

void HullPair::find_contacts(const PairSide& a, const PairSide& b, double seconds,
                             std::vector<ContactPoint>& contacts) {
  const double size = std::min(a.motion.size, b.motion.size);
  const double spare =
      search_after * size - (a.motion.spin_travel + b.motion.spin_travel - spin_travel_);
  if (!manifold_ || manifold_->count == 0 || spare < 0 ||
      length_squared(a.motion.centre - b.motion.centre - offset_) > spare * spare) {
    search(a, b, seconds);
    if (!manifold_) return;
  }

  const double margins = a.hull.margin() + b.hull.margin() - allowed_overlap_;
  Manifold& manifold = *manifold_;
  for (std::size_t i = 0; i < manifold.count;) {
    Point& point = manifold.points[i];
    const Vec3 on_a = a.motion.centre + a.body.turn * point.on_a;
    const Vec3 between = on_a - b.motion.centre - b.body.turn * point.on_b;
    const double height = dot(between, normal_);
    if (length_squared(between) - height * height > slid_apart * slid_apart * size * size) {
      point = manifold.points[--manifold.count];
      continue;
    }
    ++i;
    const Vec3 at = on_a - normal_ * a.hull.margin();
    const double gap = height - margins;
    const double approach = dot(b.body.velocity_at(at) - a.body.velocity_at(at), normal_);
    if (gap > speculative_margin * size + approach * seconds) {
      point.warm_start = {};
      continue;
    }
    contacts.push_back({{a.body_index, b.body_index},
                        pair_of(key_),
                        at,
                        normal_,
                        gap > 0 ? gap : std::min(gap + contact_slop * size, 0.0),
                        approach,
                        &point.warm_start});
  }
}

void HullPair::search(const PairSide& a, const PairSide& b, double seconds) {
  const double size = std::min(a.motion.size, b.motion.size);
  const double margins = a.hull.margin() + b.hull.margin();
  const Mat3 to_a = transposed(a.body.turn);
  offset_ = a.motion.centre - b.motion.centre;
  spin_travel_ = a.motion.spin_travel + b.motion.spin_travel;

  const HullPairView view{a.hull, b.hull, to_a * b.body.turn, to_a * -offset_};
  const double speed =
      length(a.motion.velocity - b.motion.velocity) + a.motion.spin_speed + b.motion.spin_speed;
  const Separation found =
      separation(view, margins + speculative_margin * size + speed * seconds, simplex_);
  normal_ = a.body.turn * found.normal;
  gap_ = found.distance - margins;
  allowed_overlap_ = std::clamp(-gap_, 0.0, allowed_overlap_);
  gap_ += allowed_overlap_;
  if (gap_ > reach(a.motion, b.motion, seconds)) {
    manifold_.reset();
    return;
  }

  const bool is_new = !manifold_;
  if (is_new) manifold_ = std::make_unique<Manifold>();
  const bool parting =
      dot(a.motion.velocity - b.motion.velocity, normal_) * seconds > contact_slop * size;
  if (is_new && !parting) add_face_points(view, found);
  add_point(found, size);
}

// Where two faces or edges lie along each other, tipping one a little each way finds the rim of
// what they share. Without that, a block set down on another would rock for its first few steps.
void HullPair::add_face_points(const HullPairView& view, const Separation& nearest) {
  constexpr double tilt = 0.03;      // Radians: more than faces that look parallel differ by.
  constexpr double flatness = 0.01;  // Of the size: vertices this level make a face.
  constexpr double skew = 0.7;  // Tipping about an axis of a box would find an edge, not a corner.
  constexpr double twice_axis_length = 2.44;
  const double size = std::min(view.a.size(), view.b.size());
  if (view.a.count_near_support(-nearest.normal, flatness * size) < 2 ||
      view.b.count_near_support(transposed(view.turn) * nearest.normal, flatness * size) < 2) {
    return;
  }
  const auto [u, v] = tangents_of(nearest.normal);
  const Vec3 hinge = view.offset + view.turn * nearest.on_b;
  const Vec3 lift = nearest.normal * (1.5 * tilt * size - std::min(nearest.distance, 0.0));
  for (const Vec3& axis : {u + v * skew, v - u * skew, -u - v * skew, u * skew - v}) {
    const Vec3 half = axis * (tilt / twice_axis_length);
    const Mat3 tip = to_matrix(normalized(Quat{half.x, half.y, half.z, 1}));
    SimplexCache cache = simplex_;
    add_point(
        separation({view.a, view.b, tip * view.turn, hinge + tip * (view.offset - hinge) - lift},
                   infinity, cache),
        size);
  }
}

void HullPair::add_point(const Separation& found, double size) {
  auto& [points, count] = *manifold_;
  // Of five points, one of the closest two goes, which keeps the rest spread out.
  std::size_t nearest = 0;
  double least = infinity;
  for (std::size_t i = 0; i < count; ++i) {
    const double apart = length_squared(points[i].on_a - found.on_a);
    if (apart < least) {
      least = apart;
      nearest = i;
    }
  }
  if (least > same_point * same_point * size * size && count < points.size()) {
    points[count++] = {found.on_a, found.on_b};
    return;
  }
  for (std::size_t i = 0; i < count && count == points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double apart = length_squared(points[i].on_a - points[j].on_a);
      if (apart < least) {
        least = apart;
        nearest = points[i].warm_start.force < points[j].warm_start.force ? i : j;
      }
    }
  }
  points[nearest].on_a = found.on_a;
  points[nearest].on_b = found.on_b;
}

}  // namespace shatter
