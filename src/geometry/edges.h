#pragma once

#include <span>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

// Side 3 t + k of a surface runs from corner k of triangle t to the next corner.

[[nodiscard]] constexpr Index next_side(Index side) { return side % 3 == 2 ? side - 2 : side + 1; }

[[nodiscard]] inline Index tail_of(const Surface& surface, Index side) {
  return surface.triangles[side / 3][side % 3];
}
[[nodiscard]] inline Index head_of(const Surface& surface, Index side) {
  return tail_of(surface, next_side(side));
}
/// The corner that is not on the side.
[[nodiscard]] inline Index apex_of(const Surface& surface, Index side) {
  return head_of(surface, next_side(side));
}

/// Whether a triangle uses one position twice.
[[nodiscard]] constexpr bool is_pinched(const Triangle& t) {
  return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
}

/// 1 or -1: the way that a side runs along its edge.
[[nodiscard]] inline int direction_of(const Surface& surface, Index side) {
  return tail_of(surface, side) < head_of(surface, side) ? 1 : -1;
}

/// The sides of a surface, grouped by the pair of positions that they join. It must be built again
/// after any change to the triangles.
class Edges {
 public:
  explicit Edges(const Surface& surface);

  [[nodiscard]] Index count() const { return count_of(starts_) - 1; }
  [[nodiscard]] Index edge_of(Index side) const { return edge_of_[side]; }

  /// In rising order.
  [[nodiscard]] std::span<const Index> sides(Index edge) const {
    return {sides_.data() + starts_[edge], sides_.data() + starts_[edge + 1]};
  }

  /// Whether an odd number of triangles meet there, so that no choice of their facing closes it.
  [[nodiscard]] bool is_open(Index edge) const { return sides(edge).size() % 2 == 1; }

  /// The only other side on the same edge, or no_index.
  [[nodiscard]] Index twin(Index side) const {
    const auto pair = sides(edge_of_[side]);
    return pair.size() == 2 ? pair[0] ^ pair[1] ^ side : no_index;
  }

  [[nodiscard]] std::size_t open_count() const { return open_count_; }

  /// Of the edges that are walked more often one way than the other. With none, it is closed.
  [[nodiscard]] std::size_t unbalanced_count() const { return unbalanced_count_; }

  /// Whether all edges are balanced, but for those from a position to itself.
  [[nodiscard]] bool are_closed() const { return unbalanced_count_ == pinched_count_; }

 private:
  std::vector<Index> sides_, starts_, edge_of_;
  std::size_t open_count_ = 0, unbalanced_count_ = 0, pinched_count_ = 0;
};

/// The sides of `triangles` that are left when those that run opposite ways along an edge cancel,
/// in the order of their edges. Unlike Edges, it costs nothing for the rest of the surface.
[[nodiscard]] std::vector<Index> unpaired_sides(const Surface& surface,
                                                std::span<const Index> triangles);

}  // namespace shatter
