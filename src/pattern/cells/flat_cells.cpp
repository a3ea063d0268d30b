#include "pattern/cells/flat_cells.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "pattern/cells/convex_cell.h"

namespace shatter {

WallMaker::WallMaker(const Regions& regions) : next_(facets_used(regions)) {}

Regions fit_cells(std::vector<Region> cells, const Box& space) {
  parallel_blocks(cells.size(), 128, [&](std::size_t begin, std::size_t end) {
    ConvexCell shape(space);
    for (std::size_t i = begin; i < end; ++i) {
      Region& cell = cells[i];
      if (!cell.cutter.origins.empty()) continue;
      shape.reset(cell.walls);
      std::vector<Index> kept = shape.labels();
      std::ranges::sort(kept);
      for (std::size_t k = 0; k < kept.size(); ++k) cell.walls[k] = cell.walls[kept[k]];
      cell.walls.resize(kept.size());
      cell.bounds = bounds_of(shape.corners()).padded(shape.uncertainty());
    }
  });
  std::erase_if(cells, [](const Region& cell) { return cell.bounds.empty(); });
  return {std::move(cells)};
}

void check_cell_count(double count, const char* advice) {
  if (count <= limits::max_shards) return;
  fail(ErrorKind::request, "the pattern would have about {:.0f} cells, and the limit is {}; {}",
       count, limits::max_shards, advice);
}

}  // namespace shatter
