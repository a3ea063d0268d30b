#include "platform/take_turns.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cerrno>

namespace shatter {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// A system that ends one task in each wait, and refuses a start when `refuses` says so.
struct System {
  void run(std::size_t count, std::size_t jobs, const std::function<bool(std::size_t)>& refuses) {
    const auto start = [&](std::size_t task) {
      ++tries;
      if (refuses(task)) return EAGAIN;
      started.push_back(task);
      most = std::max(most, ++running);
      return 0;
    };
    const auto collect = [&] {
      EXPECT_GT(running--, 0);
      return std::size_t{1};
    };
    const auto give_up = [&](std::size_t task, int cause) {
      EXPECT_EQ(cause, EAGAIN);
      given_up.push_back(task);
    };
    take_turns(count, jobs, {start, collect, give_up});
    EXPECT_EQ(running, 0);
  }

  std::vector<std::size_t> started, given_up;
  int tries = 0, running = 0, most = 0;
};

TEST(TakeTurns, RunsAsManyAsAskedOrAsFit) {
  for (const int room : {1, 2, 9}) {
    System system;
    system.run(5, 3, [&](std::size_t) { return system.running == room; });
    EXPECT_THAT(system.started, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(system.given_up, IsEmpty());
    EXPECT_EQ(system.most, std::min(room, 3));
  }
}

TEST(TakeTurns, APassingRefusalCostsNoTask) {
  System system;
  system.run(4, 1, [&](std::size_t) { return system.tries % 2 == 1; });
  EXPECT_THAT(system.started, ElementsAre(0, 1, 2, 3));
}

TEST(TakeTurns, ATaskThatNeverStartsCostsNoOther) {
  System system;
  system.run(4, 2, [](std::size_t task) { return task == 1; });
  EXPECT_THAT(system.started, ElementsAre(0, 2, 3));
  EXPECT_THAT(system.given_up, ElementsAre(1));
}

TEST(TakeTurns, ALastingFaultIsWaitedForOnce) {
  System system;
  system.run(100, 2, [](std::size_t) { return true; });
  EXPECT_EQ(system.given_up.size(), 100);
  EXPECT_LT(system.tries, 110);
}

}  // namespace
}  // namespace shatter
