#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/box.h"
#include "geometry/surface.h"

namespace shatter {

/// A bounding volume hierarchy over boxes, which it knows by their index.
class Bvh {
 public:
  /// Holds items()[begin, end). Its first child is the next node; a leaf has no second child.
  struct Node {
    Box box;
    Index begin = 0, end = 0;
    Index second_child = no_index;

    [[nodiscard]] bool is_leaf() const { return second_child == no_index; }
  };

  Bvh() = default;
  explicit Bvh(std::span<const Box> boxes);
  explicit Bvh(const Surface& surface);  ///< Over its triangles.

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Index>& items() const { return items_; }

  /// Calls `visit(item)` for the items of each leaf for which `enter(box)` held all the way down.
  template <typename Enter, typename Visit>
  void walk(Enter&& enter, Visit&& visit) const {
    if (nodes_.empty()) return;
    std::array<Index, 128> stack;
    std::size_t depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
      const Index at = stack[--depth];
      const Node& node = nodes_[at];
      if (!enter(node.box)) continue;
      if (node.is_leaf()) {
        for (Index i = node.begin; i < node.end; ++i) visit(items_[i]);
      } else {
        stack[depth++] = node.second_child;
        stack[depth++] = at + 1;
      }
    }
  }

  /// Visits every item whose box overlaps `box`, and perhaps a few that lie near it.
  template <typename Visit>
  void near(const Box& box, Visit&& visit) const {
    walk([&](const Box& other) { return other.overlaps(box); }, visit);
  }

 private:
  std::vector<Node> nodes_;
  std::vector<Index> items_;
};

}  // namespace shatter
