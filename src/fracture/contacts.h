#pragma once

#include <span>

#include "cut/patches.h"

namespace shatter {

/// Where two patches of different pieces touch.
struct Contact {
  Index front = 0, back = 0;  ///< In Patches::items; the piece of `front` is the lower.
  AreaSum sum;                ///< Its vector points out of `front`.
};

/// Sorted by their pair of pieces. `patches` must be those of `pieces`.
[[nodiscard]] std::vector<Contact> find_contacts(std::span<const Piece* const> pieces,
                                                 const Patches& patches);

}  // namespace shatter
