#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// A move and a turn of one rigid body, or a force and a moment on it.
using Vec6 = std::array<double, 6>;
using Mat6 = std::array<Vec6, 6>;

[[nodiscard]] constexpr Vec6 stacked(const Vec3& a, const Vec3& b) {
  return {a.x, a.y, a.z, b.x, b.y, b.z};
}
[[nodiscard]] constexpr Vec3 linear_part(const Vec6& v) { return {v[0], v[1], v[2]}; }
[[nodiscard]] constexpr Vec3 angular_part(const Vec6& v) { return {v[3], v[4], v[5]}; }
[[nodiscard]] constexpr double dot(const Vec6& a, const Vec6& b) {
  return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

/// Adds `b` times `scale` to `a`.
constexpr void add_scaled(Vec6& a, const Vec6& b, double scale) {
  for (std::size_t k = 0; k < 6; ++k) a[k] += b[k] * scale;
}

/// The linear equations of rigid bodies that are tied together: symmetric, positive definite and
/// sparse, with six unknowns for each body. They are solved by Cholesky's method, in an order of
/// minimum degree, so a chain or a tree costs time in proportion to its length.
class BlockSystem {
 public:
  using Tie = std::array<Index, 2>;

  /// Sets which bodies are tied; a tie may repeat, and one with no_index is ignored. Gives up, and
  /// returns false, if factoring would take more than `most_work` products of two blocks.
  bool analyse(Index count, std::span<const Tie> ties, std::size_t most_work);

  /// Sets all blocks to zero.
  void clear();

  [[nodiscard]] Mat6& diagonal(Index body) { return diagonals_[place_[body]]; }

  /// Adds a spring of `stiffness` whose stretch is dot(on_a, a's unknowns) + dot(on_b, b's). Either
  /// body may be no_index, for the world.
  void add_spring(const Tie& tie, const Vec6& on_a, const Vec6& on_b, double stiffness);

  /// Returns false if rounding has made the equations singular.
  bool factor();

  /// Replaces the right-hand side with the solution.
  void solve(std::span<Vec6> values) const;

 private:
  std::vector<Index> place_, order_;  ///< From a body to its turn in the elimination, and back.
  std::vector<Index> starts_, rows_;  ///< Per column: its blocks below the diagonal, by rising row.
  std::vector<Mat6> diagonals_, blocks_;
};

}  // namespace shatter
