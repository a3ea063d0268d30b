#pragma once

#include <cstddef>
#include <functional>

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

}  // namespace shatter
