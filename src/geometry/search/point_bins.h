#pragma once

#include <algorithm>
#include <cmath>

#include "base/groups.h"
#include "geometry/surface.h"

namespace shatter {

/// Points of a plane in a square grid of bins, about one to a bin.
class PointBins {
 public:
  /// Bins `count` points, where `point_of(i)` is a Vec2. The memory is reused.
  template <typename PointOf>
  void fill(Index count, const PointOf& point_of) {
    constexpr Index fewest_worth_binning = 24;
    count_ = count;
    side_ = count < fewest_worth_binning ? 1 : static_cast<Index>(std::sqrt(count));
    if (side_ == 1) return;
    Vec2 high = low_ = point_of(0);
    for (Index i = 1; i < count; ++i) {
      const Vec2 point = point_of(i);
      low_ = {std::min(low_.x, point.x), std::min(low_.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    const auto per_metre = [&](double extent) { return extent > 0 ? side_ / extent : 0; };
    scale_ = {per_metre(high.x - low_.x), per_metre(high.y - low_.y)};
    bins_.assign(std::size_t{side_} * side_, [&](const auto& put) {
      for (Index i = 0; i < count; ++i) {
        const Vec2 point = point_of(i);
        put(row(point.y) * side_ + column(point.x), i);
      }
    });
  }

  /// Calls `test(i)` for each point between `low` and `high`, and for some others, until one
  /// passes.
  template <typename Test>
  bool any_between(Vec2 low, Vec2 high, const Test& test) const {
    if (side_ == 1) {
      for (Index i = 0; i < count_; ++i) {
        if (test(i)) return true;
      }
      return false;
    }
    const Index left = column(low.x), right = column(high.x), top = row(high.y);
    for (Index y = row(low.y); y <= top; ++y) {
      for (const Index i : bins_.between(y * side_ + left, y * side_ + right + 1)) {
        if (test(i)) return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] Index bin(double steps) const {
    return steps > 0 ? static_cast<Index>(std::min(steps, side_ - 1.0)) : 0;
  }
  [[nodiscard]] Index column(double x) const { return bin((x - low_.x) * scale_.x); }
  [[nodiscard]] Index row(double y) const { return bin((y - low_.y) * scale_.y); }

  Index count_ = 0, side_ = 1;
  Vec2 low_, scale_;
  Grouped<> bins_;
};

}  // namespace shatter
