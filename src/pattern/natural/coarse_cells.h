#pragma once

#include <span>
#include <vector>

#include "base/groups.h"
#include "cut/region.h"
#include "geometry/random.h"
#include "pattern/layout.h"
#include "pattern/options.h"

namespace shatter {

/// The Voronoi cells whose faces the main cracks follow. Volumes are counted in samples.
struct CoarseCells {
  /// What lies across one wall of a cell.
  struct Border {
    Index cell = no_index;
    double contact = 0;  ///< Grows with the area of solid on the wall. It is 0 at a neck.
  };

  /// The first `count` break. The others are the rest of a partial fracture.
  std::vector<Region> regions;
  Index count = 0;

  Grouped<Vec3> samples;                     ///< Per cell: points spread evenly through the solid.
  std::vector<std::vector<Border>> borders;  ///< Per cell and wall.

  [[nodiscard]] double volume(Index cell) const {
    return static_cast<double>(samples[cell].size());
  }
};

/// Cells for `fragments` fragments: smaller near the layout's `at`, and with a face across each
/// neck.
[[nodiscard]] CoarseCells coarse_cells(const Layout& layout, int fragments, double flatness,
                                       const Random& random);

}  // namespace shatter
