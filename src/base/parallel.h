#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace shatter {

/// Runs `work` with at most `threads` threads for the parallel calls inside it; 0 means all cores.
void with_threads(int threads, const std::function<void()>& work);

/// Calls `body(i)` for each i below `count`, in any order. For the same bytes on any number of
/// threads, each call must write only to its own slot. If calls throw, the exception of the lowest
/// index is the one that propagates.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Like parallel_for, for cheap items: `body(begin, end)` gets `block` items at a time. The blocks
/// do not depend on the number of threads.
void parallel_blocks(std::size_t count, std::size_t block,
                     const std::function<void(std::size_t, std::size_t)>& body);

/// Runs both, side by side if a thread is free.
void parallel_invoke(const std::function<void()>& first, const std::function<void()>& second);

/// Writes to each page of memory that is not in use yet, so that the system provides it now.
void touch_pages(void* memory, std::size_t bytes);

/// Leaves `count` new items. Most of what that costs is the system's work on fresh memory, which
/// the threads share.
template <typename Item>
void refill_in_parallel(std::vector<Item>& items, std::size_t count) {
  items.clear();
  items.reserve(count);
  touch_pages(items.data(), count * sizeof(Item));
  items.resize(count);
}

}  // namespace shatter
