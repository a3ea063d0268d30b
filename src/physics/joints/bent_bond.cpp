#include "physics/joints/bent_bond.h"

#include <algorithm>

#include "geometry/rotation_vector.h"

namespace shatter {
namespace {

// Metal hardens as it is worked. So the bonds next to a bent one yield in their turn, and the bend
// is a curve. Mild steel ends up half as strong again; less keeps the work near that of theory.
constexpr double hardening_per_radian = 0.4;
constexpr double most_hardening = 0.35;

/// A bond that has not reached its limit springs back from a bend of up to this much.
constexpr double springy_bend = radians(1);

/// To stretch by this share of its span harms a bond as much as to bend by a radian.
constexpr double stretch_per_radian = 0.25;

// What it bears over what it does in tension. What is squeezed has nowhere to go.
constexpr double shear_share = 0.58;
constexpr double squeeze_share = 3;

/// A thin sheet wrinkles within a shard, so when squeezed it bears only this many times its
/// thickness over its span, and a few times that in shear. Without that a curved shell could not be
/// dented.
constexpr double wrinkling_ratio = 6;
constexpr double sheared_wrinkling = 3;

/// A section whose second moments differ by less than this factor bends alike in any direction.
constexpr double roundness = 1.5;

/// Of the span: drift that is left alone, or the joints of a sheet would pull against each other.
constexpr double joint_slop = 0.002;

/// A row this near its limit is slipping.
constexpr double slipping = 0.999;

}  // namespace

BentBond::BentBond(const Bond& bond, const BondGraph::Link& link, double span)
    : centre_(bond.centre),
      normal_(normalized(bond.normal)),
      spread_(spread_of(bond)),
      area_(bond.area),
      stress_(link.stress * link.residual),
      span_(span),
      ductility_(radians(link.ductility)) {
  const auto [u, v] = tangents_of(normal_);
  const double uu = dot(u, spread_ * u), uv = dot(u, spread_ * v), vv = dot(v, spread_ * v);
  const double gap = std::sqrt((uu - vv) * (uu - vv) / 4 + uv * uv);
  const double widest = (uu + vv) / 2 + gap;
  wide_axis_ = normalized(uu > vv ? u * (widest - vv) + v * uv : u * uv + v * (widest - uu), u);
  const double thickness = std::sqrt(12 * std::max(widest - 2 * gap, 0.0) / area_);
  squeeze_ = std::min(squeeze_share, wrinkling_ratio * thickness / span);
  is_round_ = widest < roundness * (widest - 2 * gap);
}

void BentBond::inherit(const BentBond& old) {
  slip_ = old.slip_;
  bend_ = old.bend_;
  strain_ = old.strain_;
}

/// That of the rectangle with the same area and second moment: strength * width * height^2 / 4.
double BentBond::plastic_moment(const Vec3& axis) const {
  const Vec3 depthwise = cross(normal_, axis);
  return stress_ * std::sqrt(12 * std::max(dot(depthwise, spread_ * depthwise), 0.0) * area_) / 4;
}

/// How far the first side is turned from where the bend would have it, as an axis times an angle.
Vec3 BentBond::turn_error(const RigidBody& a, const RigidBody& b) const {
  return rotation_vector(a.pose.rotation * inverse(b.pose.rotation * bend_));
}

Joint BentBond::joint(const RigidBody& a, const RigidBody& b, double seconds) const {
  const Vec3 at = b.to_world(centre_);
  const Vec3 apart = a.to_world(centre_ + slip_) - at;
  const Vec3 error = normalized(apart) * std::max(length(apart) - joint_slop * span_, 0.0);
  const Mat3 turn = to_matrix(nlerp(a.pose.rotation, b.pose.rotation, 0.5));
  const double share = seconds * (1 + std::min(hardening_per_radian * strain_, most_hardening));

  // Two separate limits would make a round bar stronger on the slant, so one lies along the bend.
  constexpr double resting_spin = 0.01;  // rad/s
  const Vec3 spin = b.spin - a.spin;
  const Vec3 moment = transposed(turn) * (length(spin) > resting_spin ? spin : wrench_.moment);
  const Vec3 u =
      is_round_ ? normalized(moment - normal_ * dot(moment, normal_), wide_axis_) : wide_axis_;
  const Vec3 v = cross(normal_, u);
  const double shear = shear_share * std::min(1.0, sheared_wrinkling * squeeze_);
  Joint joint;
  const double pull = stress_ * area_ * share;
  for (const Vec3& axis : {normal_, u, v}) {
    const Vec3 way = turn * axis;
    JointRow row = sliding_row(a.pose.position, b.pose.position, at, way, dot(error, way), seconds);
    // In a sheet the joints cannot all be closed, and as a speed that would shake it for ever.
    row.drift_speed = std::exchange(row.speed, 0);
    row.upper = pull * (joint.count == 0 ? 1 : shear);
    row.lower = -pull * (joint.count == 0 ? squeeze_ : shear);
    joint.add(row);
  }
  joint.add(turning_row(turn * u, plastic_moment(u) * share));
  joint.add(turning_row(turn * v, plastic_moment(v) * share));
  joint.add(turning_row(turn * normal_, std::min(plastic_moment(u), plastic_moment(v)) * share));
  const Vec3 askew = turn_error(a, b);
  for (JointRow& row : joint.rows().subspan(3)) {
    row.drift_speed = -drift_share * dot(askew, row.turns[0]) / seconds;
  }
  warm_start(joint, wrench_, seconds);
  return joint;
}

void BentBond::follow(const Joint& solved, const RigidBody& a, const RigidBody& b, double seconds) {
  wrench_ = wrench_of(solved, seconds);
  const Vec3 error = a.to_world(centre_ + slip_) - b.to_world(centre_);
  Vec3 askew = turn_error(a, b);
  const auto slips = [](const JointRow& row) {
    return row.impulse <= slipping * row.lower || row.impulse >= slipping * row.upper;
  };
  for (const JointRow& row : solved.rows().first(3)) {
    if (slips(row)) slip_ -= transposed(a.turn) * (row.axis * dot(error, row.axis));
  }
  for (const JointRow& row : solved.rows().subspan(3)) {
    if (slips(row)) askew -= row.turns[0] * dot(askew, row.turns[0]);
  }
  if (length(askew) > springy_bend) askew = normalized(askew) * springy_bend;
  bend_ = normalized(inverse(b.pose.rotation) * rotation_by(-askew) * a.pose.rotation);
  const double angle = length(rotation_vector(bend_));
  const double stretch = length(slip_) / (stretch_per_radian * span_);
  strain_ = std::max(strain_, angle + stretch);
  damage_ = std::max(angle, stretch) / ductility_;
}

}  // namespace shatter
