#pragma once

#include "geometry/piece.h"

namespace shatter {

/// Sews up the open edges of a piece, which should already meet to within rounding at this `size`:
/// welds their ends, and splits them where another ends. With `closed`, any gap that is left is
/// then filled. Drops the positions that are no longer used.
void stitch(Piece& piece, double size, bool closed);

}  // namespace shatter
