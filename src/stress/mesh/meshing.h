#pragma once

#include <string>

#include "geometry/cell_grid.h"
#include "geometry/search/surface_index.h"
#include "stress/stress.h"

namespace shatter {

inline constexpr std::size_t max_stress_elements = 1'000'000;

/// A subject as elements. Parts that share no face share no node.
struct Meshing {
  Tetrahedra tetrahedra;
  double element_size = 0;  ///< m
  CellGrid grid;            ///< Covers the subject; the voxel mesher's own.
};

/// Picks an element size if none is given, runs the mesher, and checks that the elements do the
/// shape justice. Only a shard can come back with no elements.
[[nodiscard]] Meshing mesh_subject(const StressSubject& subject, const SurfaceIndex& solid,
                                   const StressOptions& options, const Random& random,
                                   Warnings& warnings);

/// "[1, 0.5, 0]", to a thousandth of `scale`, for messages.
[[nodiscard]] std::string point_text(const Vec3& point, double scale);

}  // namespace shatter
