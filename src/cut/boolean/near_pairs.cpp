#include "cut/boolean/near_pairs.h"

#include <algorithm>
#include <cstring>

namespace shatter {
namespace {

constexpr Index lane_count = 4;
using FloatLanes = float __attribute__((vector_size(4 * lane_count)));
using IntLanes = std::int32_t __attribute__((vector_size(4 * lane_count)));

/// Nodes of up to this many triangles are not worth opening.
constexpr Index small_node = 16;

template <typename Lanes, typename Value>
Lanes lanes_at(const std::vector<Value>& values, Index first) {
  Lanes lanes;
  std::memcpy(&lanes, &values[first], sizeof lanes);
  return lanes;
}

bool any_lane(IntLanes mask) {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), &mask, sizeof mask);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

NearPairs::NearPairs(const Surface& surface, double margin) {
  const Index count = count_of(surface.triangles);
  if (count == 0) return;
  std::vector<Box> boxes;
  boxes.reserve(count);
  for (Index t = 0; t < count; ++t)
    boxes.push_back(bounds_of(surface.corners(t)).padded(margin / 2));
  bvh_ = Bvh(boxes);

  const Box& whole = bvh_.nodes().front().box;
  origin_ = whole.min;
  if (whole.size() > 0) scale_ = 1 / whole.size();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    low_[axis].resize(count + lane_count);
    high_[axis].resize(count + lane_count);
    settled_corners_[axis].resize(count + lane_count);
  }
  for (Index i = 0; i < count; ++i) {
    const Box& box = boxes[bvh_.items()[i]];
    const auto store = [&](std::array<std::vector<float>, 3>& arrays, const Vec3& point) {
      const Vec3f rounded = in_single(point);
      arrays[0][i] = rounded.x;
      arrays[1][i] = rounded.y;
      arrays[2][i] = rounded.z;
    };
    store(low_, box.min);
    store(high_, box.max);
    for (std::vector<std::int32_t>& corners : settled_corners_)
      corners[i] = ~static_cast<std::int32_t>(i);
  }
}

void NearPairs::skip_sharing(const Surface& surface, const std::vector<char>& settled) {
  for (Index i = 0; i < bvh_.items().size(); ++i) {
    for (std::size_t k = 0; k < 3; ++k) {
      const Index position = surface.triangles[bvh_.items()[i]][k];
      if (settled[position] != 0) settled_corners_[k][i] = static_cast<std::int32_t>(position);
    }
  }
}

std::vector<NearPairs::NodePair> NearPairs::share_out() const {
  if (bvh_.items().empty()) return {};
  std::vector<NodePair> shares{{0, 0}};
  for (std::size_t size = bvh_.items().size(); size > 4096; size /= 2) {
    std::vector<NodePair> finer;
    for (const NodePair pair : shares) {
      if (!split(pair, finer)) finer.push_back(pair);
    }
    shares.swap(finer);
  }
  return shares;
}

bool NearPairs::split(NodePair pair, std::vector<NodePair>& pending) const {
  const std::vector<Bvh::Node>& nodes = bvh_.nodes();
  const auto add = [&](Index a, Index b) {
    if (nodes[a].box.overlaps(nodes[b].box)) pending.push_back({a, b});
  };
  auto [a, b] = pair;
  if (nodes[a].end - nodes[a].begin < nodes[b].end - nodes[b].begin) std::swap(a, b);
  if (nodes[a].end - nodes[a].begin <= small_node || nodes[a].is_leaf()) return false;
  if (a == b) {
    add(a + 1, nodes[a].second_child);
    pending.push_back({nodes[a].second_child, nodes[a].second_child});
    pending.push_back({a + 1, a + 1});
  } else {
    add(nodes[a].second_child, b);
    add(a + 1, b);
  }
  return true;
}

void NearPairs::compare(NodePair pair, std::vector<TrianglePair>& found) const {
  found.clear();
  const Bvh::Node& first = bvh_.nodes()[pair[0]];
  const Bvh::Node& second = bvh_.nodes()[pair[1]];
  const Vec3f low = in_single(second.box.min);
  const Vec3f high = in_single(second.box.max);
  const auto overlaps = [&](Index j, const Vec3f& from, const Vec3f& to) {
    const auto along = [&](std::size_t axis, float least, float most) {
      return (lanes_at<FloatLanes>(low_[axis], j) <= most) &
             (lanes_at<FloatLanes>(high_[axis], j) >= least);
    };
    return along(0, from.x, to.x) & along(1, from.y, to.y) & along(2, from.z, to.z);
  };
  const auto compare_one = [&](Index i) {
    const Vec3f from{low_[0][i], low_[1][i], low_[2][i]};
    const Vec3f to{high_[0][i], high_[1][i], high_[2][i]};
    const auto shares = [&](std::size_t k, Index j) {
      const auto corners = lanes_at<IntLanes>(settled_corners_[k], j);
      return (corners == settled_corners_[0][i]) | (corners == settled_corners_[1][i]) |
             (corners == settled_corners_[2][i]);
    };
    for (Index j = pair[0] == pair[1] ? i + 1 : second.begin; j < second.end; j += lane_count) {
      const IntLanes near = overlaps(j, from, to) & ~(shares(0, j) | shares(1, j) | shares(2, j));
      if (!any_lane(near)) continue;
      for (Index lane = 0; lane < lane_count && j + lane < second.end; ++lane) {
        if (near[lane] == 0) continue;
        const auto [a, b] = std::minmax(bvh_.items()[i], bvh_.items()[j + lane]);
        found.push_back({a, b});
      }
    }
  };
  for (Index i = first.begin; i < first.end; i += lane_count) {
    const IntLanes near = overlaps(i, low, high);
    if (!any_lane(near)) continue;
    for (Index lane = 0; lane < lane_count && i + lane < first.end; ++lane) {
      if (near[lane] != 0) compare_one(i + lane);
    }
  }
}

}  // namespace shatter
