#include "cut/near_pairs.h"

namespace shatter {

NearPairs::NearPairs(const Surface& surface, double margin) {
  boxes_.reserve(surface.triangles.size());
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    boxes_.push_back(bounds_of(surface.corners(t)).padded(margin / 2));
  }
  bvh_ = Bvh(boxes_);
}

std::vector<NearPairs::NodePair> NearPairs::share_out() const {
  if (boxes_.empty()) return {};
  std::vector<NodePair> shares{{0, 0}};
  for (std::size_t size = boxes_.size(); size > 4096; size /= 2) {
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
  if (nodes[a].is_leaf() && nodes[b].is_leaf()) return false;
  if (a == b) {
    add(a + 1, nodes[a].second_child);
    pending.push_back({nodes[a].second_child, nodes[a].second_child});
    pending.push_back({a + 1, a + 1});
    return true;
  }
  if (nodes[a].is_leaf() ||
      (!nodes[b].is_leaf() && nodes[a].end - nodes[a].begin < nodes[b].end - nodes[b].begin)) {
    std::swap(a, b);
  }
  add(nodes[a].second_child, b);
  add(a + 1, b);
  return true;
}

}  // namespace shatter
