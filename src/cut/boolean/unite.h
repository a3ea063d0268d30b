#pragma once

#include "geometry/piece.h"

namespace shatter {

struct Union {
  enum class Outcome { unchanged, united, failed };

  Outcome outcome = Outcome::unchanged;
  Piece piece;  ///< If united: closed, with origins that name the triangles of the input.
};

/// The boundary of where the winding number of `closed` is positive. Parts that overlap or touch
/// face to face fuse, buried shells vanish, and cavities stay. A surface with nothing to unite is
/// recognized in about the time that self_contacts takes.
[[nodiscard]] Union unite(const Surface& closed);

}  // namespace shatter
