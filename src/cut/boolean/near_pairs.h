#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "cut/boolean/self_contacts.h"
#include "geometry/search/bvh.h"

namespace shatter {

/// Finds the pairs of a surface's triangles whose boxes come within `margin` of each other.
class NearPairs {
 public:
  NearPairs(const Surface& surface, double margin);

  [[nodiscard]] const Bvh& bvh() const { return bvh_; }

  /// From now on, leaves out the pairs that share a position for which `settled` is not zero.
  void skip_sharing(const Surface& surface, const std::vector<char>& settled);

  /// Calls `visit(result, a, b)` once for each pair, with a below b, on several threads. Returns
  /// one result for each share of the work; the shares do not depend on the number of threads.
  template <typename Result, typename Visit>
  std::vector<Result> gather(Visit visit) const {
    const std::vector<NodePair> shares = share_out();
    std::vector<Result> results(shares.size());
    parallel_for(shares.size(), [&](std::size_t share) {
      std::vector<NodePair> pending{shares[share]};
      std::vector<TrianglePair> found;
      while (!pending.empty()) {
        throw_if_cancelled();
        const NodePair pair = pending.back();
        pending.pop_back();
        if (split(pair, pending)) continue;
        compare(pair, found);
        for (const auto& [a, b] : found) visit(results[share], a, b);
      }
    });
    return results;
  }

 private:
  using NodePair = std::array<Index, 2>;

  [[nodiscard]] std::vector<NodePair> share_out() const;

  /// Adds the pairs of children that overlap. Returns false if both nodes are small enough to
  /// compare.
  bool split(NodePair pair, std::vector<NodePair>& pending) const;

  void compare(NodePair pair, std::vector<TrianglePair>& found) const;

  /// Keeps the order of coordinates, so boxes that overlap still do.
  [[nodiscard]] Vec3f in_single(const Vec3& point) const {
    return to_float((point - origin_) * scale_);
  }

  Bvh bvh_;
  Vec3 origin_;
  double scale_ = 1;

  // In the order of the hierarchy's items, one array for each axis or corner, so that four
  // triangles are compared at once.
  std::array<std::vector<float>, 3> low_, high_;
  std::array<std::vector<std::int32_t>, 3> settled_corners_;  ///< Otherwise unique and negative.
};

}  // namespace shatter
