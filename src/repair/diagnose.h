#pragma once

#include <vector>

#include "geometry/box.h"
#include "geometry/surface.h"

namespace shatter {

/// The state of a surface, once its equal positions are joined. An edge is listed as one of its
/// sides (see edges.h), and each list is sorted.
struct Diagnosis {
  Surface surface;  ///< Welded, with the triangles in their given order.
  Box bounds;
  std::size_t part_count = 0;

  std::vector<Index> open_edges;          ///< With one triangle.
  std::vector<Index> non_manifold_edges;  ///< With more than two.
  std::vector<Index> flipped_edges;       ///< Between two that face opposite ways.

  std::vector<Index> collapsed_triangles;
  std::vector<Index> repeated_triangles;  ///< Each copy after the first.
  std::vector<Index> crossing_triangles;  ///< They pass through or lie on another.

  std::size_t crossing_count = 0;  ///< Of such pairs.
  bool closed = false;
};

[[nodiscard]] Diagnosis diagnose(const Surface& surface);

}  // namespace shatter
