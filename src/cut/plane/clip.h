#pragma once

#include <span>

#include "cut/region.h"

namespace shatter {

/// The part of `piece` below all `walls`, capped. Closed if `piece` is closed; perhaps empty.
[[nodiscard]] Piece clip(const Piece& piece, std::span<const Wall> walls);

/// The same for a bare surface and one plane.
[[nodiscard]] Surface clip(const Surface& closed, const Plane& plane);

/// `surface` as a piece whose triangles are their own sources.
[[nodiscard]] Piece as_piece(Surface surface);

}  // namespace shatter
