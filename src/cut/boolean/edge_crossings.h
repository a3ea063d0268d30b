#pragma once

#include <span>
#include <vector>

#include "cut/boolean/working_surface.h"

namespace shatter {

/// A point where an edge passes through a triangle.
struct EdgeCrossing {
  Index low = 0, high = 0;  ///< The edge, from its lower position to its higher.
  Index triangle = 0;
  Passage passage;
  Index position = no_index;
};

/// The line segment in which two triangles cross. Within `first`, the part behind `second` lies to
/// its left; within `second`, the part behind `first` lies to its right.
struct TriangleSeam {
  Index first = 0, second = 0;

  /// Each is a position, or else a crossing of `half_edges` until EdgeCrossings::place has run.
  std::array<Index, 2> ends{no_index, no_index};

  /// At each end, 3 t + k for the edge from corner k of triangle t that makes it. At a vertex that
  /// both triangles share, no_index.
  std::array<Index, 2> half_edges{no_index, no_index};
};

/// Finds the seams between triangles, and puts the crossings along each edge in order.
class EdgeCrossings {
 public:
  /// Records the seam between two triangles, if there is one. `second` is the one that shifts.
  void test(const Surface& on_grid, Index first, Index second);

  /// Takes over what another has found. Neither has been placed.
  void absorb(const EdgeCrossings& other);

  /// Adds a position to `work` for each crossing. See place_on_segment for `slack`.
  void place(WorkingSurface& work, double slack);

  [[nodiscard]] const std::vector<TriangleSeam>& seams() const { return seams_; }
  [[nodiscard]] const std::vector<EdgeCrossing>& all() const { return crossings_; }

  /// The crossings on an edge, from its lower position to its higher.
  [[nodiscard]] std::span<const EdgeCrossing> along(Edge edge) const;

  /// Calls `visit(part, winding)` for each part of `edge` in turn, given the winding number at its
  /// start. Returns the one at its end.
  template <typename Visit>
  int walk(Edge edge, int winding, Visit&& visit) const {
    const std::span<const EdgeCrossing> crossings = along(edge);
    const bool rising = edge.from < edge.to;
    Index from = edge.from;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
      const EdgeCrossing& crossing = crossings[rising ? i : crossings.size() - 1 - i];
      visit(Edge{from, crossing.position}, winding);
      winding += rising ? crossing.passage.step : -crossing.passage.step;
      from = crossing.position;
    }
    visit(Edge{from, edge.to}, winding);
    return winding;
  }

  /// The change in winding number from one end of `edge` to the other.
  [[nodiscard]] int net_step(Edge edge) const {
    return walk(edge, 0, [](Edge, int) {});
  }

 private:
  std::vector<TriangleSeam> seams_;
  std::vector<EdgeCrossing> crossings_;
  std::vector<Index> first_of_low_;  ///< Per position, where its crossings start; then their end.
};

/// Adds the position at which `segment` passes through `triangle`, at `t` on the grid. The true
/// position is found afresh from the true ones, unless that lands over `slack` metres away, as it
/// does when the two are nearly parallel.
Index place_on_segment(WorkingSurface& work, Edge segment, double t, Index triangle, double slack);

constexpr Edge edge_of(const Triangle& triangle, std::size_t corner) {
  return {triangle[corner], triangle[corner == 2 ? 0 : corner + 1]};
}

}  // namespace shatter
