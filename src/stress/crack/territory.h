#pragma once

#include "geometry/cell_grid.h"
#include "stress/crack/breakage.h"

namespace shatter {

/// All the space around a broken body, air included, shared out among its pieces cell by cell. The
/// real surface pokes out of the elements, and so needs owners there too.
class Territory {
 public:
  /// `breakage` must outlive it.
  Territory(const CellGrid& grid, const Tetrahedra& tetrahedra, const Breakage& breakage);

  [[nodiscard]] const CellGrid& grid() const { return grid_; }
  [[nodiscard]] const Breakage& breakage() const { return breakage_; }

  /// A cell beyond the grid is owned like the nearest within it.
  [[nodiscard]] Index piece_at(const CellGrid::Place& cell) const {
    return breakage_.piece_of[owners_[grid_.index(grid_.clamped(cell))]];
  }

  [[nodiscard]] bool is_solid(const CellGrid::Place& cell) const {
    return grid_.has(cell) && solid_[grid_.index(cell)];
  }

  /// The flat crack that parts two neighbouring cells, or no_index.
  [[nodiscard]] Index plane_between(const CellGrid::Place& a, const CellGrid::Place& b) const;

 private:
  void find_nearest_elements(const std::vector<Vec3>& centroids);

  CellGrid grid_;
  const Breakage& breakage_;
  std::vector<Index> owners_;  ///< Per cell: the nearest element on its own side of the cracks.
  Marks solid_;
};

}  // namespace shatter
