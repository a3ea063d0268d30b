#pragma once

#include <array>
#include <vector>

#include "base/parallel.h"
#include "geometry/bvh.h"

namespace shatter {

/// Finds the pairs of a surface's triangles whose boxes come within `margin` of each other.
class NearPairs {
 public:
  NearPairs(const Surface& surface, double margin);

  [[nodiscard]] const Bvh& bvh() const { return bvh_; }

  /// Calls `visit(result, a, b)` once for each pair, with a below b, on several threads. Returns
  /// one result for each share of the work; the shares do not depend on the number of threads.
  template <typename Result, typename Visit>
  std::vector<Result> gather(Visit visit) const {
    const std::vector<NodePair> shares = share_out();
    std::vector<Result> results(shares.size());
    parallel_for(shares.size(), [&](std::size_t share) {
      std::vector<NodePair> pending{shares[share]};
      while (!pending.empty()) {
        const NodePair pair = pending.back();
        pending.pop_back();
        if (!split(pair, pending)) visit_leaves(pair, results[share], visit);
      }
    });
    return results;
  }

 private:
  using NodePair = std::array<Index, 2>;

  [[nodiscard]] std::vector<NodePair> share_out() const;

  /// Adds the pairs of children that overlap. Returns false if both nodes are leaves.
  bool split(NodePair pair, std::vector<NodePair>& pending) const;

  template <typename Result, typename Visit>
  void visit_leaves(NodePair pair, Result& result, Visit& visit) const {
    const Bvh::Node& first = bvh_.nodes()[pair[0]];
    const Bvh::Node& second = bvh_.nodes()[pair[1]];
    for (Index i = first.begin; i < first.end; ++i) {
      const Index a = bvh_.items()[i];
      if (!boxes_[a].overlaps(second.box)) continue;
      for (Index j = pair[0] == pair[1] ? i + 1 : second.begin; j < second.end; ++j) {
        const Index b = bvh_.items()[j];
        if (boxes_[a].overlaps(boxes_[b])) visit(result, std::min(a, b), std::max(a, b));
      }
    }
  }

  std::vector<Box> boxes_;
  Bvh bvh_;
};

}  // namespace shatter
