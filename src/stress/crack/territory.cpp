#include "stress/crack/territory.h"

#include "base/parallel.h"

namespace shatter {

Territory::Territory(const CellGrid& grid, const Tetrahedra& tetrahedra, const Breakage& breakage)
    : grid_(grid),
      breakage_(breakage),
      owners_(grid.cell_count(), no_index),
      solid_(grid.cell_count()) {
  std::vector<Vec3> centroids;
  for (std::size_t element = 0; element < tetrahedra.elements.size(); ++element) {
    centroids.push_back(tetrahedra.centroid(element));
  }
  find_nearest_elements(centroids);

  // Replays the cracks in order: a cell on the far side of one from its element changes owner.
  parallel_blocks(owners_.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) {
      const Vec3 centre = grid.centre(grid.place(cell));
      Index& owner = owners_[cell];
      for (Index replayed = 0;;) {
        const std::vector<NearCrack>& notes = breakage.near_cracks[owner];
        const auto between = std::find_if(notes.begin(), notes.end(), [&](const NearCrack& note) {
          const Plane& plane = breakage.planes[note.plane];
          return note.plane >= replayed &&
                 (plane.height_of(centre) > 0) != (plane.height_of(centroids[owner]) > 0);
        });
        if (between == notes.end()) break;
        replayed = between->plane + 1;
        owner = between->across;
      }
    }
  });
}

// Each cell takes over a neighbour's element if that is nearer, in sweeps up and down each axis.
void Territory::find_nearest_elements(const std::vector<Vec3>& centroids) {
  const auto offer = [&](const CellGrid::Place& cell, Index element) {
    Index& owner = owners_[grid_.index(cell)];
    if (element == no_index || element == owner) return;
    const Vec3 centre = grid_.centre(cell);
    if (owner == no_index ||
        length_squared(centroids[element] - centre) < length_squared(centroids[owner] - centre)) {
      owner = element;
    }
  };
  for (Index element = 0; element < count_of(centroids); ++element) {
    const CellGrid::Place cell = grid_.cell_at(centroids[element]);
    solid_[grid_.index(cell)] = 1;
    offer(cell, element);
  }
  for (std::size_t pass = 0; pass < 6; ++pass) {
    const std::size_t axis = pass % 3, u = (axis + 1) % 3, v = (axis + 2) % 3;
    parallel_for(grid_.counts[v], [&](std::size_t layer) {
      CellGrid::Place cell{};
      cell[v] = static_cast<int>(layer);
      const auto take_from = [&](int side) {
        offer(cell, owners_[grid_.index(CellGrid::moved(cell, axis, side))]);
      };
      for (cell[u] = 0; cell[u] < grid_.counts[u]; ++cell[u]) {
        for (cell[axis] = 1; cell[axis] < grid_.counts[axis]; ++cell[axis]) take_from(-1);
        for (cell[axis] = grid_.counts[axis] - 2; cell[axis] >= 0; --cell[axis]) take_from(1);
      }
    });
  }
}

Index Territory::plane_between(const CellGrid::Place& a, const CellGrid::Place& b) const {
  const auto& notes_of_a = breakage_.near_cracks[owners_[grid_.index(grid_.clamped(a))]];
  const auto& notes_of_b = breakage_.near_cracks[owners_[grid_.index(grid_.clamped(b))]];
  Index earliest = no_index;
  for (const auto* notes : {&notes_of_a, &notes_of_b}) {
    for (const NearCrack& note : *notes) {
      const Plane& plane = breakage_.planes[note.plane];
      if ((plane.height_of(grid_.centre(a)) > 0) != (plane.height_of(grid_.centre(b)) > 0)) {
        earliest = std::min(earliest, note.plane);
      }
    }
  }
  return earliest;
}

}  // namespace shatter
