#pragma once

#include "cut/piece.h"

namespace shatter {

/// The part of `piece` inside `cutter`. Both are closed, and so is the result, whose triangles keep
/// the origins of those that they lie in.
[[nodiscard]] Piece intersect(const Piece& piece, const Piece& cutter);

}  // namespace shatter
