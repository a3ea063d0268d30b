#pragma once

#include <span>

#include "base/groups.h"
#include "geometry/piece.h"
#include "geometry/polygon/convex_polygon.h"

namespace shatter {

/// A run of one piece's triangles that lie on one facet.
struct Patch {
  Facet facet = 0;
  Index piece = 0;
  Index begin = 0, end = 0;
  double area = 0;
};

[[nodiscard]] AreaSum area_sum(const Patch& patch, const Piece& piece);

/// The cut faces of some pieces, arranged by the facet that they lie on.
struct Patches {
  /// The patches on the two sides of one facet, as indices into `items`, each in piece order.
  struct Sides {
    std::span<const Index> front, back;
  };

  std::vector<Patch> items;           ///< In the order of the pieces.
  std::vector<Index> first_of_piece;  ///< With one more entry, for the end.
  Grouped<> by_facet;                 ///< In pairs, rising. Facets not in use may be left out.

  [[nodiscard]] std::size_t facet_pair_count() const { return by_facet.group_count() / 2; }
  [[nodiscard]] Sides sides(std::size_t pair) const {
    return {by_facet[2 * pair], by_facet[2 * pair + 1]};
  }
};

[[nodiscard]] Patches patches_of(std::span<const Piece* const> pieces);

}  // namespace shatter
