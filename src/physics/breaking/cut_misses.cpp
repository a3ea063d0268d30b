#include "physics/breaking/cut_misses.h"

#include <fmt/core.h>

#include <cmath>

namespace shatter {
namespace {

/// To two digits, and downward, so that the figure in the warning is enough.
double rounded_down(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return unit * std::floor(value / unit);
}

}  // namespace

void CutMisses::note_weak(double speed, double needed) {
  if (speed / needed <= speed_ / needed_speed_) return;
  speed_ = speed;
  needed_speed_ = needed;
}

void CutMisses::note_small(double min_size, double needed) {
  if (needed <= needed_size_) return;
  min_size_ = min_size;
  needed_size_ = needed;
}

void CutMisses::report(double threshold, Warnings& warnings) const {
  if (has_cut_ || std::isinf(threshold)) return;
  std::string cause;
  if (was_full_) {
    cause = "the model has as many shards as are allowed already; raise its max_shards";
  } else if (needed_size_ > 0) {
    cause = fmt::format(
        "its min_size is {:.3g} m, which is too large for the shards that were hit; set it to "
        "{:.2g} m or less",
        min_size_, rounded_down(needed_size_));
  } else if (met_bonded_) {
    cause =
        "it cuts only loose shards, and those that were hit hard enough were still bonded; "
        "lower bonds.strength";
  } else if (speed_ > 0) {
    cause = fmt::format(
        "no hit was hard enough. The one that came nearest needed {:.3g} m/s for its mass, and "
        "{:.3g} m/s arrived; lower its threshold",
        needed_speed_, speed_);
  } else {
    cause =
        fmt::format("no hit was hard enough: none reached its threshold of {:.3g} m/s", threshold);
  }
  warnings.push_back("[dynamic] cut nothing: " + cause);
}

}  // namespace shatter
