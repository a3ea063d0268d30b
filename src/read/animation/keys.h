#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geometry/rotation.h"

namespace shatter {

/// The times of a curve's keys, in seconds: at least one, and none before the last. Curves share
/// it.
using KeyTimes = std::shared_ptr<const std::vector<double>>;

/// A time as a place between two keys.
struct KeyPlace {
  std::size_t before = 0, after = 0;  ///< The same on a key, and beyond either end.
  double share = 0;
  double span = 0;  ///< s
};

/// A time that differs from a key's only by the rounding of a float is on that key.
[[nodiscard]] KeyPlace place_among(const std::vector<double>& times, double seconds);

/// The cubic from `from` to `to`, whose slopes there are given for the whole way.
[[nodiscard]] constexpr double hermite(double from, double from_slope, double to, double to_slope,
                                       double t) {
  const double rise = to - from;
  return from + t * (from_slope + t * (3 * rise - 2 * from_slope - to_slope +
                                       t * (from_slope + to_slope - 2 * rise)));
}

/// Along the shorter arc, at an even speed.
[[nodiscard]] Quat slerp(const Quat& from, const Quat& to, double t);

/// Keys of three or four numbers, as glTF defines them.
struct VectorCurve {
  enum class Blend { step, linear, cubic };

  KeyTimes times;             ///< Null if there is no curve.
  std::vector<float> values;  ///< A cubic key has a slope in, a value and a slope out.
  Blend blend = Blend::linear;

  /// Leaves one key if all are the same. Exporters write many such curves, and they are slow to
  /// play.
  void shorten_if_constant();

  [[nodiscard]] Vec3 vector_at(double seconds) const;
  [[nodiscard]] Quat rotation_at(double seconds) const;
};

/// The keys of one take, counted from its start.
struct TakeTimes {
  double start = 0, end = 0;
  std::vector<KeyTimes> curves;

  /// Adds a curve, and widens the take to hold it.
  void add(const KeyTimes& times);
};

/// The rate that the keys were made at, or else a usual one at which each is on a frame.
[[nodiscard]] std::optional<int> frame_rate_of(std::span<const TakeTimes> takes);

}  // namespace shatter
