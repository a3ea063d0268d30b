#pragma once

#include <cstdint>

#include "geometry/box.h"

namespace shatter {

/// Scrambles 64 bits (the SplitMix64 finalizer).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// SplitMix64. Unlike the standard distributions, it gives the same numbers with every library.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(mix_bits(seed + step)) {}

  /// An independent generator for one item or purpose. Leaves this one as it is.
  [[nodiscard]] constexpr Random fork(std::uint64_t stream) const {
    return Random(state_ ^ mix_bits(stream + step));
  }

  constexpr std::uint64_t bits() { return mix_bits(state_ += step); }

  /// In [0, 1).
  constexpr double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// In [0, count).
  constexpr std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(bits() % count);
  }

  constexpr Vec3 in_box(const Box& box) {
    return box.min + times_each(box.extent(), {uniform(), uniform(), uniform()});
  }

  constexpr Vec3 in_unit_ball() {
    while (true) {
      const Vec3 point = in_box({{-1, -1, -1}, {1, 1, 1}});
      if (length_squared(point) <= 1) return point;
    }
  }

  Vec3 direction() { return normalized(in_unit_ball()); }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace shatter
