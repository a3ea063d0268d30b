#pragma once

#include <algorithm>
#include <span>

#include "geometry/piece.h"

namespace shatter {

// Pieces lie in memory in the order in which they were cut, which is not theirs, so a quick pass
// over many small ones mostly waits. These are forced inline since GCC drops a call that only
// prefetches.

template <typename Item>
[[gnu::always_inline]] inline void prefetch(const std::vector<Item>& items) {
  constexpr std::size_t line = 64, most = 1024;
  const auto bytes = std::as_bytes(std::span(items));
  for (std::size_t i = 0; i < std::min(bytes.size(), most); i += line)
    __builtin_prefetch(&bytes[i]);
}

[[gnu::always_inline]] inline void prefetch(const Piece& piece) {
  prefetch(piece.origins);
  prefetch(piece.surface.triangles);
  prefetch(piece.surface.positions);
}

}  // namespace shatter
