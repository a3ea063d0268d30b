#include "base/parallel.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "base/cancellation.h"

namespace shatter {
namespace {

TEST(ParallelLoops, VisitEachItemOnce) {
  for (const int threads : {1, 2}) {
    std::vector<int> visits(1001);
    with_threads(threads, [&] {
      parallel_blocks(visits.size(), 10, [&](std::size_t begin, std::size_t end) {
        parallel_for(end - begin, [&](std::size_t i) { ++visits[begin + i]; });
      });
    });
    EXPECT_EQ(std::ranges::count(visits, 1), 1001);
  }
}

TEST(ParallelLoops, ThrowTheFailureOfTheLowestIndex) {
  try {
    with_threads(2, [] {
      parallel_for(1000, [](std::size_t i) {
        if (i % 100 == 37) throw std::runtime_error(std::to_string(i));
      });
    });
    FAIL() << "nothing was thrown";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "37");
  }
}

TEST(ParallelLoops, StopPartWayWhenCancelled) {
  for (const int threads : {1, 2}) {
    std::atomic<bool> flag = false;
    std::atomic<int> done = 0;
    const CancellationScope scope(&flag);
    const auto work = [&] {
      parallel_for(1000, [&](std::size_t) {
        if (++done >= 10) flag = true;
      });
    };
    EXPECT_THROW(with_threads(threads, work), StageCancelled);
    EXPECT_LE(done, 10 + threads);
  }
  EXPECT_NO_THROW(throw_if_cancelled());
}

}  // namespace
}  // namespace shatter
