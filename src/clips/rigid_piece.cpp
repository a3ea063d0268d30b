#include "clips/rigid_piece.h"

#include <algorithm>

namespace shatter {
namespace {

/// Shepperd's method: it divides by the largest component, so no angle loses precision.
Quat to_quaternion(const Mat3& turn) {
  const auto& [a, b, c] = turn.rows;
  const double sum = trace(turn);
  Quat q{c.y - b.z, a.z - c.x, b.x - a.y, 1 + sum};
  if (const Vec3 diagonal{a.x, b.y, c.z}; diagonal[max_axis(diagonal)] > sum) {
    const std::array<Quat, 3> about{Quat{1 + 2 * a.x - sum, a.y + b.x, a.z + c.x, q.x},
                                    Quat{a.y + b.x, 1 + 2 * b.y - sum, b.z + c.y, q.y},
                                    Quat{a.z + c.x, b.z + c.y, 1 + 2 * c.z - sum, q.z}};
    q = about[max_axis(diagonal)];
  }
  return normalized(q.w < 0 ? -q : q);
}

}  // namespace

double norm_of(const Mat3& matrix) {
  const auto& [a, b, c] = matrix.rows;
  return std::sqrt(length_squared(a) + length_squared(b) + length_squared(c));
}

RigidPiece::RigidPiece(std::vector<Vec3> arms, const Mat3& rest)
    : arms_(std::move(arms)), rest_(rest) {
  for (const Vec3& arm : arms_) own_radius_ = std::max(own_radius_, length(arm));
  longest_ =
      std::ranges::max(arms_, {}, [&](const Vec3& arm) { return length_squared(rest * arm); });
  const Vec3 along = rest * longest_;
  const auto width = [&](const Vec3& arm) { return length(cross(along, rest * arm)); };
  widest_ = std::ranges::max(arms_, {}, width);
  radius_ = length(along);

  // A piece that is only a line shows no roll, but its node does.
  constexpr double thinnest = 1e-6;
  if (width(widest_) <= thinnest * radius_ * radius_) {
    widest_ = std::ranges::max(Affine{}.linear.rows, {}, width);
  }
  rest_axes_ = axes_under(rest);
}

Mat3 RigidPiece::axes_under(const Mat3& linear) const {
  const Vec3 first = normalized(linear * longest_);
  const Vec3 across = cross(first, linear * widest_);
  const Vec3 third = across == Vec3{} ? tangents_of(first).u : normalized(across);
  return {{first, cross(third, first), third}};
}

RigidFit RigidPiece::fit(const Mat3& linear) const {
  if (linear.rows == rest_.rows || radius_ == 0) return {};
  const double scale = length(linear * longest_) / radius_;
  if (scale == 0) return {.scale = 0};
  return {to_quaternion(transposed(axes_under(linear)) * rest_axes_), scale};
}

double RigidPiece::misfit(const Mat3& linear, const RigidFit& fit, double negligible) const {
  const Mat3 difference = linear - to_matrix(fit.rotation) * rest_ * fit.scale;
  const double bound = norm_of(difference) * own_radius_;
  if (bound <= negligible) return bound;
  double worst = 0;
  for (const Vec3& arm : arms_) worst = std::max(worst, length_squared(difference * arm));
  return std::sqrt(worst);
}

}  // namespace shatter
