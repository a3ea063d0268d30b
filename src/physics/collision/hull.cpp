#include "physics/collision/hull.h"

#include <algorithm>

#include "geometry/measure.h"
#include "physics/bullet/principal_axes.h"

namespace shatter {
namespace {

using IndexLanes = std::int32_t __attribute__((vector_size(16)));

constexpr double margin_share = 0.015;  ///< Of a hull's size: too little rounding to see.

Lanes lane_max(Lanes a, Lanes b) { return a > b ? a : b; }
Lanes lane_min(Lanes a, Lanes b) { return a < b ? a : b; }
float greatest_lane(Lanes v) { return std::max(std::max(v[0], v[1]), std::max(v[2], v[3])); }

}  // namespace

Hull::Hull(std::span<const Vec3> core, double margin)
    : blocks_((core.size() + 3) / 4),
      count_(count_of(core)),
      centre_(bounds_of(core).centre()),
      margin_(margin) {
  for (std::size_t i = 0; i < blocks_.size() * 4; ++i) {
    const Vec3 offset = core[i < core.size() ? i : 0] - centre_;
    const Vec3f point = to_float(offset);
    blocks_[i / 4].x[i % 4] = point.x;
    blocks_[i / 4].y[i % 4] = point.y;
    blocks_[i / 4].z[i % 4] = point.z;
    radius_ = std::max(radius_, length(offset));
  }
  size_ = size_per_radius * (radius_ + margin);
}

// Squeezing along the principal axes keeps faces flat and moves each in by nearly the same depth,
// whether the hull is a block, a plate or a needle. The margin is the mean of those depths.
Hull Hull::filling(const Surface& convex) {
  const MassProperties mass = mass_properties(convex);
  if (!(mass.volume > 0)) return {convex.positions, 0};
  const Mat3 to_world = to_matrix(principal_axes(mass.inertia).rotation);
  const Mat3 to_axes = transposed(to_world);
  Box box;
  for (const Vec3& point : convex.positions) box.add(to_axes * (point - mass.centre));
  const Vec3 half = box.extent() / 2;
  const double depth = std::min(margin_share * box.size(),
                                greatest_margin_share * std::min({half.x, half.y, half.z}));
  const Mat3 squeeze =
      to_world * diagonal_matrix({depth / half.x, depth / half.y, depth / half.z}) * to_axes;

  std::vector<Vec3> core = convex.positions;
  for (Vec3& point : core) point -= squeeze * (point - mass.centre);
  return {core, mass.volume * trace(squeeze) / area_of(convex)};
}

Index Hull::support(const Vec3& direction) const {
  const Vec3f d = to_float(direction);
  Lanes most = blocks_[0].along(d);
  IndexLanes index{0, 1, 2, 3};
  IndexLanes best = index;
  for (const Block& block : std::span(blocks_).subspan(1)) {
    const Lanes reach = block.along(d);
    index += 4;
    best = reach > most ? index : best;
    most = lane_max(reach, most);
  }
  const int low = most[1] > most[0] ? 1 : 0;
  const int high = most[3] > most[2] ? 3 : 2;
  const auto found = static_cast<Index>(best[most[high] > most[low] ? high : low]);
  return found < count_ ? found : 0;
}

int Hull::count_near_support(const Vec3& unit_direction, double depth) const {
  const Vec3f d = to_float(unit_direction);
  const auto level =
      static_cast<float>(dot(vertex(support(unit_direction)), unit_direction) - depth);
  IndexLanes index{0, 1, 2, 3};
  IndexLanes minus_count{};
  for (const Block& block : blocks_) {
    minus_count += (block.along(d) >= level) & (index < static_cast<std::int32_t>(count_));
    index += 4;
  }
  return -(minus_count[0] + minus_count[1] + minus_count[2] + minus_count[3]);
}

Box Hull::bounds(const Mat3& turn) const {
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vec3f d = to_float(turn.rows[axis]);
    Lanes low = blocks_[0].along(d);
    Lanes high = low;
    for (const Block& block : std::span(blocks_).subspan(1)) {
      const Lanes reach = block.along(d);
      low = lane_min(low, reach);
      high = lane_max(high, reach);
    }
    box.min[axis] = -greatest_lane(-low);
    box.max[axis] = greatest_lane(high);
  }
  return box.padded(margin_);
}

}  // namespace shatter
