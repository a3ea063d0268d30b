#pragma once

#include <array>

#include "cut/boolean/integer128.h"
#include "geometry/box.h"

namespace shatter {

#ifdef __SIZEOF_INT128__
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;
#else
using Wide = Integer128<true>;
using UnsignedWide = Integer128<false>;
#endif

/// Maps a box onto whole numbers from 0 to 2^40. Points on the grid are held in doubles, which
/// subtract them exactly, and a determinant of three differences fits in a Wide.
class ExactGrid {
 public:
  static constexpr double side = 0x1p40;

  /// An x beyond all points, even after they have been nudged a little.
  static constexpr double far_x = side * 1.125;

  explicit ExactGrid(const Box& box);

  [[nodiscard]] Vec3 snap(const Vec3& point) const;
  [[nodiscard]] double steps_in(double metres) const { return metres * scale_; }

 private:
  Vec3 origin_;
  double scale_ = 1;
};

/// Each coordinate rounded to a whole number. For magnitudes under 2^51.
constexpr Vec3 round_each(const Vec3& a) {
  constexpr Vec3 big{0x1.8p52, 0x1.8p52, 0x1.8p52};
  return (a + big) - big;
}

/// Where a line segment passes through a triangle.
struct Passage {
  int step = 0;  ///< The change in winding number: 1 from front to back, 0 if it misses.
  double t = 0;  ///< From 0 at the segment's start to 1 at its end.
};

/// A triangle with its corners on the grid.
class ExactTriangle {
 public:
  explicit ExactTriangle(const std::array<Vec3, 3>& corners);

  /// Proportional to how far in front of the triangle's plane `point` is.
  [[nodiscard]] Wide height_of(const Vec3& point) const;

  /// Whether all of `points` are strictly on one side of the plane.
  [[nodiscard]] bool has_on_one_side(const std::array<Vec3, 3>& points) const;

  /// Ties are broken as if the segment had moved by `shift` (1 or -1) times (e, e^2, e^3) for a
  /// vanishing e, which is Edelsbrunner and Muecke's simulation of simplicity. So it never grazes.
  [[nodiscard]] Passage passage(const Vec3& from, const Vec3& to, int shift) const;

 private:
  std::array<Vec3, 3> corners_;
  std::array<Wide, 3> normal_;
};

/// a b - c d, rounded only at the end, so that its sign is exact.
[[nodiscard]] double difference_of_products(Wide a, Wide b, Wide c, Wide d);

}  // namespace shatter
