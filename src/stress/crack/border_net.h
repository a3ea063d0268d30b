#pragma once

#include "stress/crack/territory.h"

namespace shatter {

/// The borders between the pieces' territories, and the outside of them all, as one net of
/// quadrilaterals: one for each face between two cells of different owners. Each corner stays among
/// the eight cell centres around it, so the net keeps the layout of the cells. This follows
/// Gibson's "Constrained elastic surface nets" (1998).
struct BorderNet {
  struct Quad {
    std::array<Index, 4> corners;  ///< Counter-clockwise seen from `front`.
    Index back = 0;
    Index front = no_index;  ///< The higher piece, or no_index for the outside.

    /// The same for quads that are known to lie in one plane; otherwise no_index.
    Index plane = no_index;
  };

  std::vector<Vec3> positions;
  std::vector<Quad> quads;
};

/// The outside lies `margin` beyond the grid.
[[nodiscard]] BorderNet border_net(const Territory& territory, CrackFaces faces, double margin);

}  // namespace shatter
