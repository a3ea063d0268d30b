#pragma once

#include <span>

#include "cut/boolean/working_surface.h"
#include "geometry/disjoint_sets.h"

namespace shatter {

/// A part of the boundary of what is kept of a triangle.
struct FaceEdge {
  Index triangle = 0;
  Edge edge;
};

/// Gathers the parts of a working surface that a boolean operation keeps. Faces are triangulated on
/// the grid, where they are simple polygons, and then moved to their true positions.
class PieceBuilder {
 public:
  /// Positions from `first_crossing` on are crossings. One that lies within `tolerance` of a
  /// neighbour is merged with it.
  PieceBuilder(const WorkingSurface& work, Index first_crossing, double tolerance);

  /// Adds a whole triangle that many times; turned over, if `times` is negative.
  void add_whole(Index triangle, int times = 1);

  /// Adds the part of a triangle to the left of `edges`, which form loops.
  void add_part(Index triangle, std::span<const Edge> edges);

  [[nodiscard]] Piece finish() &&;

 private:
  void merge(Index a, Index b);
  void merge_if_close(Index a, Index b);

  /// Grows with the true area of the triangles that face against `normal`.
  [[nodiscard]] double folded_area(std::span<const Triangle> triangles, const Vec3& normal) const;

  /// `edges` after merging, without those that then run both ways. Where faces of no area have
  /// tangled a boundary on the grid, this is usually simple.
  [[nodiscard]] std::vector<Edge> merged_boundary(std::span<const Edge> edges);

  const WorkingSurface& work_;
  Index first_crossing_;
  double tolerance_;
  Piece piece_;
  std::vector<Triangle> face_;
  DisjointSets same_position_;
  std::vector<bool> merged_;
};

}  // namespace shatter
