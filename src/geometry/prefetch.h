// Starts to load what a pass will soon need, where that lies out of order in memory. Any function
// that only prefetches must be forced inline, or GCC drops the call.
#pragma once

#include <algorithm>

#include "geometry/piece.h"

namespace shatter {

[[gnu::always_inline]] inline void prefetch_bytes(const void* start, std::size_t count) {
  constexpr std::size_t line = 64, most = 1024;
  for (std::size_t i = 0; i < std::min(count, most); i += line) {
    __builtin_prefetch(static_cast<const char*>(start) + i);
  }
}

template <typename Item>
[[gnu::always_inline]] inline void prefetch(const std::vector<Item>& items) {
  prefetch_bytes(items.data(), items.size() * sizeof(Item));
}

[[gnu::always_inline]] inline void prefetch(const Piece& piece) {
  prefetch(piece.origins);
  prefetch(piece.surface.triangles);
  prefetch(piece.surface.positions);
}

}  // namespace shatter
