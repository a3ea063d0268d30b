#include "physics/collision/decks.h"

#include <algorithm>

namespace shatter {
namespace {

// One plate covers another if it is about as large, parallel, and not far to the side.
constexpr double least_size_ratio = 0.8;
constexpr double least_cosine = 0.97;
constexpr double widest_offset = 0.25;  ///< Of the size.

/// A plate that is not this much farther than the nearest lies beside that one, not behind it.
constexpr double spare_thicknesses = 0.7;

/// How far `b` is above `a`, if they are alike and parallel.
std::optional<double> height_in_deck(const PairSide& a, const PairSide& b) {
  const auto [smaller, larger] = std::minmax({a.hull.size(), b.hull.size()});
  if (smaller < least_size_ratio * larger) return std::nullopt;
  if (std::abs(dot(a.motion.flat_axis, b.motion.flat_axis)) < least_cosine) return std::nullopt;
  return dot(b.motion.centre - a.motion.centre, a.motion.flat_axis);
}

std::array<double, 2> heights_of(const PairSide& a, const PairSide& b, double height) {
  return {height, dot(a.motion.centre - b.motion.centre, b.motion.flat_axis)};
}

}  // namespace

double leeway_in_deck(const PairSide& a, const PairSide& b, double seconds) {
  if (!height_in_deck(a, b)) return 0;
  const auto speed = [](const HullMotion& motion) {
    return std::abs(dot(motion.velocity, motion.flat_axis)) + motion.spin_speed;
  };
  return std::min(speed(a.motion), speed(b.motion)) * seconds;
}

void Decks::clear(std::size_t hull_count) { nearest_.assign(hull_count, {infinity, infinity}); }

void Decks::note(const PairSide& a, const PairSide& b, PairKey key) {
  const std::optional<double> height = height_in_deck(a, b);
  if (!height) return;
  const double aside = widest_offset * a.hull.size();
  if (length_squared(b.motion.centre - a.motion.centre) - *height * *height > aside * aside) return;
  const std::array<double, 2> heights = heights_of(a, b, *height);
  for (const std::size_t k : {0U, 1U}) {
    double& nearest = nearest_[pair_of(key)[k]][heights[k] > 0 ? 1 : 0];
    nearest = std::min(nearest, std::abs(heights[k]));
  }
}

bool Decks::has_plate_between(const PairSide& a, const PairSide& b, PairKey key) const {
  const std::optional<double> height = height_in_deck(a, b);
  if (!height) return false;
  const std::array<double, 2> heights = heights_of(a, b, *height);
  const double spare = spare_thicknesses * std::max(a.hull.thickness(), b.hull.thickness());
  const auto is_covered = [&](std::size_t k) {
    return std::abs(heights[k]) > nearest_[pair_of(key)[k]][heights[k] > 0 ? 1 : 0] + spare;
  };
  return is_covered(0) && is_covered(1);
}

}  // namespace shatter
