#pragma once

#include "physics/collision/hull.h"

namespace shatter {

/// Two hulls, seen from the centre of the first and along its axes.
struct HullPairView {
  const Hull& a;
  const Hull& b;
  Mat3 turn;    ///< Of the second.
  Vec3 offset;  ///< Of the second's centre.
};

/// The vertices on which the last search ended, from which the next begins.
struct SimplexCache {
  std::array<std::uint8_t, 3> a{}, b{};
  std::uint8_t count = 0;
};

/// How the cores of two hulls lie.
struct Separation {
  double distance = 0;  ///< Below 0 if they overlap.
  Vec3 normal;          ///< From the second to the first, in the first's axes.
  Vec3 on_a, on_b;      ///< The nearest or deepest points, each in its own hull's axes.
};

/// Once the cores are known to be more than `limit` apart, the search ends: `distance` is then
/// their gap along `normal`, and the points mean nothing.
[[nodiscard]] Separation separation(const HullPairView& pair, double limit, SimplexCache& cache);

/// The same for cores that overlap. It is many times slower.
[[nodiscard]] Separation penetration(const HullPairView& pair);

}  // namespace shatter
