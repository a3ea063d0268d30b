#pragma once

#include <array>

#include "geometry/vec.h"

namespace shatter {

/// A rotation, as a unit quaternion.
struct Quat {
  double x = 0, y = 0, z = 0, w = 1;

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

/// Turns by `b`, then by `a`.
constexpr Quat operator*(const Quat& a, const Quat& b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Quat operator-(const Quat& q) { return {-q.x, -q.y, -q.z, -q.w}; }
constexpr Quat inverse(const Quat& q) { return {-q.x, -q.y, -q.z, q.w}; }
constexpr double dot(const Quat& a, const Quat& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

inline Quat normalized(const Quat& q) {
  const double size = std::sqrt(dot(q, q));
  return size > 0 ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat{};
}

constexpr Vec3 rotate(const Quat& q, const Vec3& v) {
  const Vec3 axis{q.x, q.y, q.z};
  return v + 2 * cross(axis, cross(axis, v) + q.w * v);
}

/// `angle` is in radians.
inline Quat rotation_about(const Vec3& unit_axis, double angle) {
  const Vec3 v = unit_axis * std::sin(angle / 2);
  return {v.x, v.y, v.z, std::cos(angle / 2)};
}

/// The shortest turn from one unit vector to another.
inline Quat rotation_between(const Vec3& from, const Vec3& to) {
  if (dot(from, to) < -1 + 1e-12) return rotation_about(tangents_of(from).u, pi);
  const Vec3 axis = cross(from, to);
  return normalized(Quat{axis.x, axis.y, axis.z, 1 + dot(from, to)});
}

/// Blends along the shorter way round.
inline Quat nlerp(const Quat& a, const Quat& b, double t) {
  const double s = 1 - t;
  const double u = dot(a, b) < 0 ? -t : t;
  return normalized(
      Quat{s * a.x + u * b.x, s * a.y + u * b.y, s * a.z + u * b.z, s * a.w + u * b.w});
}

/// A 3 by 3 matrix; zero unless told otherwise.
struct Mat3 {
  std::array<Vec3, 3> rows;
};

constexpr Mat3 diagonal_matrix(const Vec3& d) {
  return {{Vec3{d.x, 0, 0}, Vec3{0, d.y, 0}, Vec3{0, 0, d.z}}};
}
constexpr Mat3 outer_product(const Vec3& a, const Vec3& b) { return {{a.x * b, a.y * b, a.z * b}}; }
constexpr Mat3 transposed(const Mat3& m) {
  const auto& [a, b, c] = m.rows;
  return {{Vec3{a.x, b.x, c.x}, Vec3{a.y, b.y, c.y}, Vec3{a.z, b.z, c.z}}};
}
constexpr Vec3 operator*(const Mat3& m, const Vec3& v) {
  return {dot(m.rows[0], v), dot(m.rows[1], v), dot(m.rows[2], v)};
}
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) {
  const Mat3 columns = transposed(b);
  return {{columns * a.rows[0], columns * a.rows[1], columns * a.rows[2]}};
}
constexpr Mat3 operator*(const Mat3& m, double s) {
  return {{m.rows[0] * s, m.rows[1] * s, m.rows[2] * s}};
}
constexpr Mat3 operator+(const Mat3& a, const Mat3& b) {
  return {{a.rows[0] + b.rows[0], a.rows[1] + b.rows[1], a.rows[2] + b.rows[2]}};
}
constexpr Mat3 operator-(const Mat3& a, const Mat3& b) { return a + b * -1.0; }
constexpr double trace(const Mat3& m) { return m.rows[0].x + m.rows[1].y + m.rows[2].z; }
constexpr double determinant(const Mat3& m) { return dot(m.rows[0], cross(m.rows[1], m.rows[2])); }

constexpr Mat3 to_matrix(const Quat& q) {
  return transposed({{rotate(q, {1, 0, 0}), rotate(q, {0, 1, 0}), rotate(q, {0, 0, 1})}});
}

/// Where a body's pivot is, and how the body has turned about it.
struct Pose {
  Vec3 position;
  Quat rotation;

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// Where the point that rests at `point` is, on a body whose pivot rests at `pivot`.
constexpr Vec3 place(const Pose& pose, const Vec3& pivot, const Vec3& point) {
  return pose.position + rotate(pose.rotation, point - pivot);
}

}  // namespace shatter
