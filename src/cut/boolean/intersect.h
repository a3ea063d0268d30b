#pragma once

#include "geometry/piece.h"

namespace shatter {

/// The part of `piece` inside `cutter`. Both are closed, and so is the result, whose triangles keep
/// the origins of those that they lie in. Neither need be manifold.
///
/// A face of the piece that lies in a face of the cutter is kept if both face the same way. Faces
/// within `tolerance` of each other count as lying in one plane; 0 picks it from the piece's size.
/// Pass the same value for all the cutters that divide one solid.
[[nodiscard]] Piece intersect(const Piece& piece, const Piece& cutter, double tolerance = 0);

/// The same without the faces of the cutter, so `piece` may be open.
[[nodiscard]] Piece intersect_uncapped(const Piece& piece, const Piece& cutter,
                                       double tolerance = 0);

}  // namespace shatter
