#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cut/region.h"
#include "geometry/polygon/convex_polygon.h"
#include "pattern/options.h"

namespace shatter {

/// A face of a template's cell with no other cell against it.
struct BareFace {
  Wall wall;
  ConvexPolygon polygon;
};

/// A template as sets of planes, in its own space. Faces that lie in one plane, to the precision of
/// a mesh file, have exactly the same plane and share a facet.
struct PlaneSets {
  std::vector<Region> cells;
  std::vector<BareFace> bare_faces;
  Box bounds;
  double tolerance = 0;  ///< How far the file's rounding may have moved a face.
};

/// Throws an input error that names `file` and the cells, if one is not convex or two overlap.
[[nodiscard]] PlaneSets to_plane_sets(std::span<const TemplateCell> cells, std::string_view file);

/// Convex regions that fill what the cells leave of `space`, all in `rest_group`.
[[nodiscard]] std::vector<Region> gaps_around(const PlaneSets& sets, const Box& space);

}  // namespace shatter
