#include "base/parallel.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "base/cancellation.h"

namespace shatter {
namespace {

#ifdef __SANITIZE_THREAD__
/// ThreadSanitizer cannot see how the system's TBB hands work over, and would call all of it a
/// race.
template <typename Body>
void share_out(std::size_t count, const Body& body) {
  const auto every_other = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += 2) body(i);
  };
  const std::jthread helper(every_other, 1);
  every_other(0);
}
#else
template <typename Body>
void share_out(std::size_t count, const Body& body) {
  tbb::parallel_for(std::size_t{0}, count, body);
}
#endif

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  // Newer TBB spins for ever if memory runs out while it starts, so that must show before.
  constexpr std::size_t room_to_start = 3 << 20;
  void* volatile room = ::operator new(room_to_start);
  ::operator delete(room);

  const int cores = tbb::info::default_concurrency();
  const std::atomic<bool>* const cancelled = CancellationScope::current();
  tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute([&] {
    const CancellationScope scope(cancelled);
    work();
  });
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count < 2 || tbb::this_task_arena::max_concurrency() == 1) {
    for (std::size_t i = 0; i < count; ++i) {
      throw_if_cancelled();
      body(i);
    }
    return;
  }
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const std::atomic<bool>* const cancelled = CancellationScope::current();
  share_out(count, [&](std::size_t i) {
    if (i > first_failed) return;
    try {
      const CancellationScope scope(cancelled);
      throw_if_cancelled();
      body(i);
    } catch (...) {
      const std::lock_guard lock(failure_mutex);
      if (i < first_failed) {
        first_failed = i;
        failure = std::current_exception();
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void parallel_blocks(std::size_t count, std::size_t block,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  parallel_for((count + block - 1) / block,
               [&](std::size_t i) { body(i * block, std::min(count, (i + 1) * block)); });
}

void parallel_invoke(const std::function<void()>& first, const std::function<void()>& second) {
  parallel_for(2, [&](std::size_t i) { (i == 0 ? first : second)(); });
}

void touch_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t page = 4096;
  parallel_blocks(bytes / page, 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) static_cast<char*>(memory)[i * page] = 0;
  });
}

}  // namespace shatter
