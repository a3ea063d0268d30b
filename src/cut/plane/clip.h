#pragma once

#include <span>

#include "cut/region.h"

namespace shatter {

/// The part of `piece` below all `walls`, capped. Closed if `piece` is closed; perhaps empty.
[[nodiscard]] Piece clip(const Piece& piece, std::span<const Wall> walls);

/// The same for a bare surface and one plane.
[[nodiscard]] Surface clip(const Surface& closed, const Plane& plane);

/// The part of a bare surface that lies in `box`.
[[nodiscard]] Surface clip(const Surface& closed, const Box& box);

/// `surface` as a piece whose triangles are their own sources.
[[nodiscard]] Piece as_piece(Surface surface);

}  // namespace shatter
