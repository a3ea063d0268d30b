#pragma once

#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// One side of a flat part of a cutting surface. The two sides of a facet are f and f ^ 1, and
/// faces on opposite sides of the same facet that overlap are what makes a bond.
using Facet = Index;

constexpr Facet other_side(Facet facet) { return facet ^ 1U; }

/// Where a triangle came from: a triangle of the solid, or a facet of a cut.
class Origin {
 public:
  constexpr Origin() = default;
  static constexpr Origin from_source(Index triangle) { return Origin(triangle); }
  static constexpr Origin from_facet(Facet facet) { return Origin(facet | cut_bit); }

  [[nodiscard]] constexpr bool is_cut() const { return (bits_ & cut_bit) != 0; }
  [[nodiscard]] constexpr Index source() const { return bits_; }            ///< If not is_cut().
  [[nodiscard]] constexpr Facet facet() const { return bits_ & ~cut_bit; }  ///< If is_cut().

  friend constexpr bool operator==(Origin, Origin) = default;

 private:
  explicit constexpr Origin(Index bits) : bits_(bits) {}

  static constexpr Index cut_bit = 0x80000000;
  Index bits_ = 0;
};

/// A part of a solid, or a cutter: a closed surface whose triangles know where they came from.
struct Piece {
  Surface surface;
  std::vector<Origin> origins;  ///< Per triangle.
};

}  // namespace shatter
