#pragma once

#include <span>

#include "cut/boolean/exact.h"
#include "geometry/piece.h"
#include "geometry/polygon/triangulate.h"

namespace shatter {

/// A surface in two places at once. Every decision about what crosses what is made on the grid,
/// where the surface may be nudged clear of coincidences. Results are put at the true positions.
struct WorkingSurface {
  Surface on_grid;
  std::vector<Origin> origins;       ///< Per triangle.
  std::vector<Vec3> true_positions;  ///< Per position.
  std::vector<Edge> copies;          ///< From each position that was split off to its original.

  [[nodiscard]] std::array<Vec3, 3> true_corners(Index triangle) const {
    const auto& [a, b, c] = on_grid.triangles[triangle];
    return {true_positions[a], true_positions[b], true_positions[c]};
  }

  /// Adds the positions of `surface`, at their places on the grid plus `shift`.
  void add_positions(const Surface& surface, const ExactGrid& grid, const Vec3& shift = {});

  /// Adds its triangles, given where its positions were put.
  void add_triangles(const Surface& surface, std::span<const Origin> surface_origins, Index first);

  Index add_position(const Vec3& grid_position, const Vec3& true_position);
};

/// Moves `faces` forward on the grid by at least `steps`, or back if that is negative. A closed
/// surface stays closed: where no one move of a vertex suits all its faces, the vertex is split and
/// the gaps are filled with triangles whose true area is zero.
void offset_faces(WorkingSurface& work, std::span<const Index> faces, double steps);

/// Removes the pairs among `suspects` that have the same corners in opposite order.
void cancel_opposites(std::vector<Triangle>& triangles, std::vector<Origin>& origins,
                      std::span<const Index> suspects);

}  // namespace shatter
