#pragma once

#include <vector>

#include "geometry/random.h"
#include "geometry/surface.h"
#include "pattern/rough/lattice.h"

namespace shatter {

struct NoiseField {
  double amplitude = 0;
  double wavelength = 0;
  Box window;  ///< The noise fades out within fade_width() of this box.

  [[nodiscard]] double fade_width() const { return wavelength / 2; }

  /// From 1 in the window to 0 where the noise has faded out.
  [[nodiscard]] double strength_at(const Vec3& point) const;
};

/// Fractal noise as a map of space that is linear in each tetrahedron of a lattice and turns none
/// inside out. So it keeps flat what lies in one tetrahedron, and surfaces that did not cross
/// before do not cross after.
class LatticeWarp {
 public:
  /// It is defined in `tetrahedra` only, which are sorted and distinct.
  LatticeWarp(const Lattice& lattice, const NoiseField& field, std::vector<Lattice::Key> tetrahedra,
              const Random& random);

  /// How far the point at `coordinates` in tetrahedra[index] moves.
  [[nodiscard]] Vec3 displacement(Index index, const Vec3& coordinates) const;

 private:
  struct Node {
    Vec3 position, move;
    bool pinned = false;
  };

  void unfold();

  std::vector<Lattice::Key> tetrahedra_;
  std::vector<std::array<Index, 4>> nodes_of_;
  std::vector<Node> nodes_;
};

}  // namespace shatter
