#pragma once

#include <array>

#include "geometry/rotation.h"

namespace shatter {

/// A value that varies linearly over space, such as the distance from a plane.
struct LinearField {
  Vec3 gradient;
  double offset = 0;

  [[nodiscard]] double at(const Vec3& point) const { return dot(gradient, point) + offset; }

  void add(const LinearField& other, double weight = 1) {
    gradient += other.gradient * weight;
    offset += other.offset * weight;
  }
};

/// The field that takes three values at the corners of a triangle with an area, and does not vary
/// along its normal.
[[nodiscard]] inline LinearField field_through(const std::array<Vec3, 3>& corners,
                                               const Vec3& values) {
  const auto& [a, b, c] = corners;
  const Vec3 normal = double_area_vector(a, b, c);
  const Vec3 gradient = (cross(c - a, normal) * (values.y - values.x) +
                         cross(normal, b - a) * (values.z - values.x)) /
                        length_squared(normal);
  return {gradient, values.x - dot(gradient, a)};
}

/// A weighted sum of the squares of linear fields (Garland and Heckbert, 1997).
class Quadric {
 public:
  void add(const LinearField& field, double weight) {
    const Vec3& g = field.gradient;
    squares_ += times_each(g, g) * weight;
    products_ += times_each(g, {g.y, g.z, g.x}) * weight;
    linear_.add(field, weight * field.offset);
  }

  void add(const Quadric& other) {
    squares_ += other.squares_;
    products_ += other.products_;
    linear_.add(other.linear_);
  }

  [[nodiscard]] double at(const Vec3& p) const {
    return dot(squares_, times_each(p, p)) + 2 * dot(products_, times_each(p, {p.y, p.z, p.x})) +
           2 * dot(linear_.gradient, p) + linear_.offset;
  }

  /// The part that is of the second degree: `at(p)` is p . form() p, plus terms that are linear.
  [[nodiscard]] Mat3 form() const {
    const auto [xy, yz, zx] = products_;
    return {{Vec3{squares_.x, xy, zx}, Vec3{xy, squares_.y, yz}, Vec3{zx, yz, squares_.z}}};
  }

  [[nodiscard]] Vec3 half_gradient(const Vec3& p) const { return form() * p + linear_.gradient; }

 private:
  Vec3 squares_, products_;
  LinearField linear_;
};

}  // namespace shatter
