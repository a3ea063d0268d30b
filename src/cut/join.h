#pragma once

#include <span>

#include "geometry/piece.h"

namespace shatter {

/// Undoes the cuts between some pieces of one solid: the faces where they touch each other are
/// removed. With `closed`, so is the result; pieces that do not touch remain separate parts of it.
[[nodiscard]] Piece join_pieces(std::span<const Piece* const> pieces, bool closed = true);

}  // namespace shatter
