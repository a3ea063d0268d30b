#pragma once

#include <bit>

#include "base/index_table.h"
#include "geometry/vec.h"

namespace shatter {

/// Numbers distinct points in the order in which they first come: an exact weld.
class PointNumbers {
 public:
  explicit PointNumbers(std::size_t most) : tuples_(most) {}

  /// Its number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(const Vec3f& point) {
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number + 0.0F); };
    return tuples_.insert({bits(point.x), bits(point.y), bits(point.z)});
  }

 private:
  TupleNumbers<3> tuples_;
};

}  // namespace shatter
