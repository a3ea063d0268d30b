#pragma once

#include <vector>

#include "geometry/box.h"
#include "geometry/polygon/triangulate.h"

namespace shatter {

/// Straight lines in a plane. The points have z = 0, and whole x and y of at most `side`, so that
/// which side of a line a point is on can be told exactly.
struct PlaneGraph {
  static constexpr double side = 0x1p29;

  std::vector<Vec3> points;
  std::vector<Edge> edges;

  /// Rounds the ends.
  void add_line(const Vec3& from, const Vec3& to);

  [[nodiscard]] std::vector<Box> edge_boxes(double margin) const;
};

/// Splits edges where they meet, and joins what is closer than `snap`, until no two cross and none
/// is repeated. Throws a request error if the lines are too tangled for that.
void split_at_crossings(PlaneGraph& graph, double snap);

/// Removes the loose ends of lines that overshoot a junction by less than `stub`. Lengthens the
/// others until they meet a line, which leaves new crossings to split.
void close_loose_ends(PlaneGraph& graph, double stub);

/// The enclosed areas, each as the sides that have it on their left. Side 2 e runs along edge e and
/// 2 e + 1 against it. Edges with the same area on both sides are left out.
[[nodiscard]] std::vector<std::vector<Index>> enclosed_areas(const PlaneGraph& graph);

[[nodiscard]] inline Edge side_of(const PlaneGraph& graph, Index side) {
  const Edge edge = graph.edges[side / 2];
  return side % 2 == 0 ? edge : Edge{edge.to, edge.from};
}

/// Twice the area of a triangle, positive if it turns left. The sign is exact.
[[nodiscard]] double left_turn(const Vec3& a, const Vec3& b, const Vec3& c);

}  // namespace shatter
