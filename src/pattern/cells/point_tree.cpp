#include "pattern/cells/point_tree.h"

#include "base/parallel.h"

namespace shatter {

PointTree::PointTree(std::vector<Vec3> points) : points_(std::move(points)) {
  std::vector<Box> boxes;
  boxes.reserve(points_.size());
  for (const Vec3& point : points_) boxes.push_back({point, point});
  bvh_ = Bvh(boxes);
}

Index PointTree::nearest(const Vec3& to) const {
  // Start from the leaf that a greedy descent finds, so that the walk can skip nearly everything.
  const std::vector<Bvh::Node>& nodes = bvh_.nodes();
  Index node = 0;
  while (!nodes[node].is_leaf()) {
    const Index second = nodes[node].second_child;
    const bool first_is_nearer =
        distance_squared_to(nodes[node + 1].box, to) < distance_squared_to(nodes[second].box, to);
    node = first_is_nearer ? node + 1 : second;
  }
  Index best = bvh_.items()[nodes[node].begin];
  double least = length_squared(points_[best] - to);
  bvh_.walk([&](const Box& box) { return distance_squared_to(box, to) < least; },
            [&](Index item) {
              const double found = length_squared(points_[item] - to);
              if (found < least) {
                least = found;
                best = item;
              }
            });
  return best;
}

std::vector<char> PointTree::find_repeats(double distance) const {
  std::vector<char> repeated(points_.size());
  parallel_blocks(points_.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; ++k) {
      const Index i = bvh_.items()[k];
      const Box around = Box{points_[i], points_[i]}.padded(distance);
      bool found = false;
      bvh_.walk([&](const Box& box) { return !found && box.overlaps(around); },
                [&](Index other) { found |= other < i && around.contains(points_[other]); });
      repeated[i] = static_cast<char>(found);
    }
  });
  return repeated;
}

}  // namespace shatter
