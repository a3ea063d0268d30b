#pragma once

#include "geometry/piece.h"

namespace shatter {

/// The connected parts of a piece. A closed part that faces inward is a cavity, and stays with the
/// part around it; `closed` says whether to look for those.
[[nodiscard]] std::vector<Piece> split_islands(Piece piece, bool closed = true);

/// Adds the triangles of `part` to `whole`, sharing no position.
void append(Piece& whole, const Piece& part);

}  // namespace shatter
