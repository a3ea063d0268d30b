#pragma once

#include <vector>

#include "geometry/random.h"
#include "geometry/surface.h"

namespace shatter {

/// The point (1 - b1 - b2) a + b1 b + b2 c of one triangle. It follows the surface as it deforms.
struct SurfaceSample {
  Index triangle = 0;
  float b1 = 0, b2 = 0;

  /// Blends values given at the triangle's corners.
  template <typename Value>
  [[nodiscard]] Value blend(const Value& a, const Value& b, const Value& c) const {
    return a + (b - a) * b1 + (c - a) * b2;
  }

  friend constexpr bool operator==(const SurfaceSample&, const SurfaceSample&) = default;
};

[[nodiscard]] inline Vec3 position_of(const Surface& surface, const SurfaceSample& sample) {
  const auto [a, b, c] = surface.corners(sample.triangle);
  return sample.blend(a, b, c);
}

/// The area of each triangle, and exactly 0 for one whose corners lie on a line.
[[nodiscard]] std::vector<double> triangle_areas(const Surface& surface);

/// Draws points evenly over a surface, however it is divided into triangles. Safe to share between
/// threads.
class SurfaceSampler {
 public:
  explicit SurfaceSampler(const Surface& surface) : SurfaceSampler(triangle_areas(surface)) {}

  /// Triangle t is chosen in proportion to `shares[t]`: its area, times any weight. None may be
  /// negative.
  explicit SurfaceSampler(std::vector<double> shares);

  /// The sum of the shares. Nothing can be drawn unless it is above 0.
  [[nodiscard]] double total() const { return running_sum_.empty() ? 0 : running_sum_.back(); }

  /// The triangle that holds the given part of the total, for `fraction` in [0, 1).
  [[nodiscard]] Index triangle_at(double fraction) const;

  [[nodiscard]] SurfaceSample draw(Random& random) const;

  /// Sample i depends on `random` and i alone, so a larger count extends a smaller one.
  [[nodiscard]] std::vector<SurfaceSample> draw(std::size_t count, const Random& random) const;

 private:
  std::vector<double> running_sum_;  ///< Ends at the last triangle that has a share.
  std::vector<Index> guide_;         ///< Where the search starts, for equal steps of the fraction.
};

/// A uniform point in one triangle.
[[nodiscard]] SurfaceSample sample_in_triangle(Index triangle, Random& random);

}  // namespace shatter
