#pragma once

#include <functional>
#include <span>
#include <vector>

#include "pattern/rough/lattice.h"
#include "pattern/rough/polyhedron.h"

namespace shatter {

/// A polyhedron whose faces have been cut into tiles. It is still closed, with no T-junction.
struct TiledPolyhedron {
  static constexpr Lattice::Key unsliced = ~Lattice::Key{0};

  struct Tile {
    Index begin = 0, end = 0;  ///< In `corners`.
    Index face = 0;
    Lattice::Key tetrahedron = unsliced;  ///< The one that it lies in.
  };

  std::vector<Vec3> coordinates;  ///< In the lattice's terms.
  std::vector<Index> corners;
  std::vector<Tile> tiles;

  [[nodiscard]] std::span<const Index> corners_of(const Tile& tile) const {
    return std::span(corners).subspan(tile.begin, tile.end - tile.begin);
  }
};

/// How much of a polygon needs slicing.
enum class Need { none, some, all };

/// Cuts the faces along the lattice's tetrahedra, where `need_in(centre, radius)` says so for a
/// ball around them. Faces on the frame are left whole.
[[nodiscard]] TiledPolyhedron slice_by_lattice(
    const Polyhedron& shape, const Lattice& lattice,
    const std::function<Need(const Vec3&, double)>& need_in);

}  // namespace shatter
