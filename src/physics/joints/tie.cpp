#include "physics/joints/tie.h"

#include <algorithm>

#include "base/fail.h"
#include "base/name_list.h"
#include "base/wildcards.h"
#include "geometry/search/surface_index.h"

namespace shatter {
namespace {

/// A hinge rubs with this share of the moment of its load's weight, held out at its full reach.
constexpr double hinge_friction = 0.02;

}  // namespace

Tie::Tie(const HingeOptions& hinge, std::string key, const Chunks& chunks)
    : key_(std::move(key)),
      hinge_(&hinge),
      points_{hinge.at, hinge.at},
      breaking_load_(hinge.breaking_load.value_or(infinity)),
      pull_(chunks.world().settings().pull()) {
  for (std::size_t side = 0; side < hinge.objects.size(); ++side) {
    choose_side(side, hinge.objects[side], chunks.graph().fracture());
  }
  attach(chunks);
}

Tie::Tie(const RopeOptions& rope, std::string key, const Chunks& chunks)
    : key_(std::move(key)),
      length_(rope.length.value_or(distance(rope.ends[0].at, rope.ends[1].at))),
      breaking_load_(rope.breaking_load.value_or(infinity)) {
  const std::size_t first = rope.ends[0].object.empty() ? 1 : 0;
  for (const std::size_t side : {0U, 1U}) {
    const RopeEnd& end = rope.ends[side ^ first];
    points_[side] = end.at;
    if (!end.object.empty()) choose_side(side, end.object, chunks.graph().fracture());
  }
  attach(chunks);
}

void Tie::choose_side(std::size_t side, const std::string& name, const Fracture& fracture) {
  objects_[side].resize(fracture.objects.size());
  for (const Shard& shard : fracture.shards) {
    const std::string& part = fracture.parts[shard.part].name;
    objects_[side][shard.object] = fits_wildcards(name, fracture.objects[shard.object]) ||
                                   (!part.empty() && fits_wildcards(name, part));
  }
  if (std::ranges::count(objects_[side], true) > 0) return;
  if (fracture.objects.size() == 1) {
    fail(ErrorKind::request,
         "{} names \"{}\", but the model is taken as one solid; use \"*\" for all of it, or add a "
         "[[part]] to keep its objects apart",
         key_, name);
  }
  NameList names;
  for (const std::string& object : fracture.objects) names.add(object);
  fail(ErrorKind::request, "{} names \"{}\", which is no part or object; the model has {}", key_,
       name, names.text());
}

void Tie::attach(const Chunks& chunks) {
  const Fracture& fracture = chunks.graph().fracture();
  for (const std::size_t side : {0U, 1U}) {
    double nearest = infinity;
    for (Index i = 0; i < fracture.shards.size() && !objects_[side].empty(); ++i) {
      const Shard& shard = fracture.shards[i];
      if (!objects_[side][shard.object] || shard.chip || (side == 1 && i == shards_[0])) continue;
      if (!bounds_of(chunks.outline_of(i)).padded(nearest).contains(points_[side])) continue;
      const SurfaceIndex index(shard.piece.surface);
      const auto found = index.nearest(points_[side]);
      const double away = index.contains(points_[side]) || !found ? 0 : found->distance;
      if (away >= nearest) continue;
      nearest = away;
      shards_[side] = i;
    }
    if (side == 1 && !objects_[side].empty() && nearest == infinity) {
      fail(ErrorKind::request,
           "{} has the same piece at both ends; name another object, or none for the world", key_);
    }
  }
}

bool Tie::replaces(const Bond& bond, const Fracture& fracture) const {
  if (is_rope() || objects_[1].empty()) return false;
  const Index a = fracture.shards[bond.shards[0]].object,
              b = fracture.shards[bond.shards[1]].object;
  return a != b && ((objects_[0][a] && objects_[1][b]) || (objects_[0][b] && objects_[1][a]));
}

/// Friction, or the stop that it is about to reach.
JointRow Tie::swing_row(const RigidBody& a, const RigidBody& b, double seconds) const {
  const Vec3 rest_axis = normalized(hinge_->axis);
  const Vec3 axis = b.turn * rest_axis;
  const RigidBody& lighter = b.mass == 0 || (a.mass > 0 && a.mass < b.mass) ? a : b;
  JointRow row = turning_row(axis, hinge_friction * lighter.mass * pull_ * lighter.reach * seconds);
  if (!hinge_->swing) return row;
  const auto [least, most] = *hinge_->swing;
  const Quat turn = inverse(b.pose.rotation) * a.pose.rotation;
  const double middle = radians(least + most) / 2;
  const double angle =
      middle +
      std::remainder(2 * std::atan2(dot({turn.x, turn.y, turn.z}, rest_axis), turn.w) - middle,
                     2 * pi);
  const double rate = dot(a.spin - b.spin, axis);
  const double sign = angle + rate * seconds > middle ? 1 : -1;
  const double room = sign * (radians(sign > 0 ? most : least) - angle);
  // It may be struck within the step, so a stop is ready well before it is due.
  constexpr double near_stop = radians(2);
  if (room > near_stop + 2 * sign * rate * seconds) return row;
  row.speed = sign * (room > 0 ? room : drift_share * room) / seconds;
  row.lower = sign > 0 ? -infinity : 0;
  row.upper = sign > 0 ? 0 : infinity;
  return row;
}

Joint Tie::joint(const RigidBody& a, const RigidBody& b, double seconds) const {
  const Vec3 on_a = a.to_world(points_[0]), on_b = b.to_world(points_[1]);
  // What would break it in any case is not passed on.
  const double limit = 2 * breaking_load_ * std::max(seconds, impact_time);
  Joint joint;
  if (is_rope()) {
    const Vec3 along = normalized(on_a - on_b);
    const double excess = distance(on_a, on_b) - length_;
    JointRow row = sliding_row(a.pose.position, b.pose.position, on_a, along, excess, seconds);
    if (excess < 0) row.speed = -excess / seconds;
    row.lower = -limit;
    row.upper = 0;
    joint.add(row);
  } else {
    const Vec3 axis = b.turn * normalized(hinge_->axis);
    const auto [u, v] = tangents_of(axis);
    for (const Vec3& way : {axis, u, v}) {
      JointRow row =
          sliding_row(a.pose.position, b.pose.position, on_b, way, dot(on_a - on_b, way), seconds);
      row.lower = -limit;
      row.upper = limit;
      joint.add(row);
    }
    const Vec3 askew = cross(axis, a.turn * normalized(hinge_->axis));
    for (const Vec3& way : {u, v}) {
      JointRow row = turning_row(way, infinity);
      row.speed = -drift_share * dot(askew, way) / seconds;
      joint.add(row);
    }
    joint.add(swing_row(a, b, seconds));
  }
  warm_start(joint, wrench_, seconds);
  return joint;
}

void Tie::follow(const Joint& solved, double seconds) {
  wrench_ = wrench_of(solved, seconds);
  felt_force_ = lerp(felt_force_, wrench_.force, std::min(1.0, seconds / impact_time));
}

}  // namespace shatter
