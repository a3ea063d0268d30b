#include "physics/collision/hull_pair.h"

#include <algorithm>
#include <utility>

#include "physics/collision/scenery_normal.h"

namespace shatter {
namespace {

// As shares of the smaller hull's size.
constexpr double search_after = 0.01;  ///< Until they move this far, the old points serve.
constexpr double same_point = 0.04;    ///< Points this close are one.
constexpr double slid_apart = 0.03;    ///< The two ends of a point no longer face each other.

/// The cosine at which a face counts as lying across the normal: 6 degrees.
constexpr double lying_flat = 0.995;

/// When one end of a rod is stopped, the other speeds up, though to less than this many times.
constexpr double whip = 2;

/// Where a missed contact would show: against what cannot give way, or on a thin shape.
bool needs_care(const PairSide& a, const PairSide& b) {
  return !a.body.yields() || !b.body.yields() || a.hull.is_thin() || b.hull.is_thin();
}

/// A pair that closes by this share of its gauge in a step needs the same care.
constexpr double fast_closing = 0.25;

HullPairView view_of(const PairSide& a, const PairSide& b) {
  const Mat3 to_a = transposed(a.body.turn);
  return {a.hull, b.hull, to_a * b.body.turn, to_a * (b.motion.centre - a.motion.centre)};
}

}  // namespace

void HullPair::find_contacts(const PairSide& a, const PairSide& b, const TimeStep& step,
                             std::vector<ContactPoint>& contacts) {
  const double size = std::min(a.hull.size(), b.hull.size());
  const double spare =
      search_after * size - (a.motion.spin_travel + b.motion.spin_travel - spin_travel_);
  if (!manifold_ || manifold_->count == 0 || spare < 0 ||
      length_squared(a.motion.centre - b.motion.centre - offset_) > spare * spare) {
    search(a, b, step);
    if (!manifold_) return;
  }

  struct Measured {
    Vec3 at;
    double gap, approach;
  };
  std::array<Measured, std::tuple_size_v<decltype(Manifold::points)>> now;
  double hardest = 0;
  auto& [points, count] = *manifold_;
  for (std::size_t i = 0; i < count;) {
    const Point& point = points[i];
    const Vec3 on_a = a.motion.centre + a.body.turn * point.on_a;
    const Vec3 between = on_a - b.motion.centre - b.body.turn * point.on_b;
    const double height = dot(between, normal_);
    if (length_squared(between) - height * height > slid_apart * slid_apart * size * size) {
      points[i] = points[--count];
      continue;
    }
    const double margins = point.on_cores ? a.hull.margin() + b.hull.margin() : 0;
    const Vec3 at = point.on_cores ? on_a - normal_ * a.hull.margin() : on_a;
    now[i] = {at, height - margins + allowed_overlap_,
              dot(b.body.velocity_at(at) - a.body.velocity_at(at), normal_)};
    if (now[i].approach * step.seconds > now[i].gap) hardest = std::max(hardest, now[i].approach);
    ++i;
  }

  const double gauge = std::min(a.motion.gauge, b.motion.gauge);
  const double whipped =
      hardest > 0 && (needs_care(a, b) || hardest * step.seconds > fast_closing * gauge / 2)
          ? whip * hardest
          : -infinity;
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [at, gap, approach] = now[i];
    if (gap >
        speculative_margin * gauge + std::max(approach, whipped) * step.seconds + step.leeway) {
      points[i].warm_start = {};
      continue;
    }
    contacts.push_back({{a.body_index, b.body_index},
                        pair_of(key_),
                        at,
                        normal_,
                        gap > 0 ? gap : std::min(gap + contact_slop * gauge, 0.0),
                        approach,
                        gauge,
                        &points[i].warm_start});
  }
}

void HullPair::search(const PairSide& a, const PairSide& b, const TimeStep& step) {
  const double size = std::min(a.hull.size(), b.hull.size());
  const double gauge = std::min(a.motion.gauge, b.motion.gauge);
  const double margins = a.hull.margin() + b.hull.margin();
  offset_ = a.motion.centre - b.motion.centre;
  spin_travel_ = a.motion.spin_travel + b.motion.spin_travel;

  const HullPairView view = view_of(a, b);
  const Vec3 velocity = a.motion.velocity - b.motion.velocity;
  const double travel =
      (length(velocity) + a.motion.spin_speed + b.motion.spin_speed) * step.seconds + step.leeway;
  Separation found = separation(view, margins + speculative_margin * gauge + travel, simplex_);
  const auto is_apart = [&] {
    normal_ = a.body.turn * found.normal;
    gap_ = found.distance - margins;
    if (gap_ <= reach(a.motion, b.motion, step)) return false;
    allowed_overlap_ = 0;
    manifold_.reset();
    return true;
  };
  if (is_apart()) return;
  // What holds a body up will take this step's gravity out of its velocity again.
  const Vec3 glide = velocity + (a.body.yields() ? -step.fall : step.fall);
  const Vec3 way = transposed(a.body.turn) * glide * step.seconds;
  if (a.body.yields() != b.body.yields() && found.distance > 0) {
    found = separation_ahead(view, way, found, simplex_);
    if (is_apart()) return;
  }
  std::optional<Vec3> mended = a.body.is_scenery || b.body.is_scenery
                                   ? scenery_normal(view, a.body.is_scenery, found)
                                   : std::nullopt;
  if (!mended && a.body.yields() != b.body.yields()) {
    mended = skimmed_face(view, !a.body.yields(), way, found.normal, 2 * contact_slop * gauge);
  }
  Vec3 normal = mended.value_or(found.normal);

  const bool is_new = !manifold_;
  if (is_new) manifold_ = std::make_unique<Manifold>();
  double least = infinity;
  if (!a.hull.faces().empty() && !b.hull.faces().empty()) {
    const FacingFaces faces = facing_faces(view, normal);
    const double on_a = dot(faces.normal_a, normal), on_b = dot(faces.normal_b, normal);
    const bool careful = needs_care(a, b) || reach(a.motion, b.motion, step) - std::max(gap_, 0.0) >
                                                 fast_closing * gauge;
    const bool arrives = is_new && dot(velocity, normal_) * step.seconds <= contact_slop * gauge;
    if (careful || (arrives ? std::max(on_a, on_b) : std::min(on_a, on_b)) > lying_flat) {
      // A normal from nearest points is a little off, and would walk a stack off its base.
      const Vec3& flat = on_a > on_b ? faces.normal_a : faces.normal_b;
      if (!mended && std::max(on_a, on_b) > lying_flat &&
          gap_along(view, flat) > gap_along(view, normal) - contact_slop * gauge) {
        normal = flat;
      }
      // While the cores are apart, a deeper point can only be on a part that reaches around.
      const double deepest = found.distance > 0 ? -2 * margins - contact_slop * gauge : -infinity;
      const double widest = std::max(gap_, 0.0) + speculative_margin * size + whip * travel;
      least = take_patch(
          view, face_patch(view, faces, normal, {deepest, widest, contact_slop * gauge}), normal);
    }
  }
  if (mended && least == infinity && found.distance > 0) {
    manifold_->count = 0;  // It touches a neighbour of this triangle, which will see to it.
    return;
  }
  if (least == infinity || (!mended && least > gap_ + margins / 2 + contact_slop * gauge)) {
    // Looking ahead may have left the two points askew. The moving body's is the one to keep.
    const Vec3 apart = normal * found.distance;
    if (!b.body.yields()) found.on_b = transposed(view.turn) * (found.on_a - apart - view.offset);
    if (!a.body.yields()) found.on_a = view.offset + view.turn * found.on_b + apart;
    add_point(found, size);
    least = std::min(least, gap_);
  }
  normal_ = a.body.turn * normal;
  gap_ = least;
  allowed_overlap_ = std::clamp(-least, 0.0, allowed_overlap_);
}

/// Replaces the points, unless there are none. Returns their least gap.
double HullPair::take_patch(const HullPairView& view, const FacePatch& patch, const Vec3& normal) {
  if (patch.count == 0) return infinity;
  Manifold old = std::exchange(*manifold_, {.count = patch.count});
  const Mat3 to_b = transposed(view.turn);
  double least = infinity;
  for (std::size_t i = 0; i < patch.count; ++i) {
    const auto& [on_a, gap] = patch.points[i];
    manifold_->points[i] = {on_a, to_b * (on_a - normal * gap - view.offset), {}, false};
    least = std::min(least, gap);
  }
  // Each old point hands its load to the nearest new one, so that the sum stays.
  const bool a_is_smaller = view.a.size() < view.b.size();
  for (const Point& before : std::span(old.points).first(old.count)) {
    const auto away = [&](const Point& point) {
      return length_squared(a_is_smaller ? point.on_a - before.on_a : point.on_b - before.on_b);
    };
    WarmStart& heir =
        std::ranges::min_element(std::span(manifold_->points).first(patch.count), {}, away)
            ->warm_start;
    heir = {heir.force + before.warm_start.force,
            to_float(to_double(heir.friction) + to_double(before.warm_start.friction)),
            std::max(heir.rebound, before.warm_start.rebound)};
  }
  return least;
}

Separation HullPair::overlap(const PairSide& a, const PairSide& b, double floor) const {
  const bool has_scenery = a.body.is_scenery || b.body.is_scenery;
  if (allowed_overlap_ == infinity) return {};  // They have yet to move.
  const double excused = has_scenery ? 0 : allowed_overlap_;
  const double overhangs = a.hull.overhang() + b.hull.overhang();
  if (overhangs - least_gap(a.motion, b.motion) - excused <= floor) return {};
  const HullPairView view = view_of(a, b);
  Vec3 way_out = transposed(a.body.turn) * normal_;
  if (-gap_along(view, way_out) - excused <= floor) return {};
  // The search below can miss a short way out, as between two thin plates.
  if (!has_scenery) {
    const Vec3 apart = normalized(-view.offset);
    const Vec3 first = normalized(a.hull.flat_axis(), apart);
    const Vec3 second = normalized(view.turn * b.hull.flat_axis(), apart);
    way_out = std::ranges::max(std::array{way_out, apart, first, -first, second, -second}, {},
                               [&](const Vec3& way) { return gap_along(view, way); });
  }
  const double bound = -gap_along(view, way_out) - excused;
  if (bound <= floor) return {};

  const Hull sharp_a = a.hull.sharp(), sharp_b = b.hull.sharp();
  const HullPairView exact{sharp_a, sharp_b, view.turn, view.offset};
  SimplexCache cache = simplex_;
  const Separation found = separation(exact, infinity, cache);
  const double margins = sharp_a.margin() + sharp_b.margin();
  if (found.distance > margins) return {};
  const std::optional<Vec3> mended =
      has_scenery ? scenery_normal(exact, a.body.is_scenery, found) : std::nullopt;
  const Vec3 normal = mended.value_or(found.normal);
  double depth = -gap_along(view, normal) - excused;
  if (mended && !a.hull.faces().empty() && !b.hull.faces().empty()) {
    // Only what lies across from this face counts.
    const FacePatch patch = face_patch(view, facing_faces(view, normal), normal, {-infinity, 0, 0});
    depth = patch.count > 0 ? -patch.points[0].gap : -found.distance;
  }
  return {-std::min(depth, bound), a.body.turn * (depth < bound ? normal : way_out)};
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
  points[nearest] = {found.on_a, found.on_b, points[nearest].warm_start};
}

}  // namespace shatter
