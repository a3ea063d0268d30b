#include "platform/take_turns.h"

#include <chrono>
#include <thread>

#include "platform/signals.h"

namespace shatter {

void take_turns(std::size_t count, std::size_t jobs, const TaskRunner& runner) {
  constexpr int max_pauses = 3;
  constexpr std::chrono::milliseconds pause{100};
  std::size_t next = 0;
  std::size_t running = 0;
  bool crowded = false;
  int pauses = 0;  // Since the last start, so that a lasting fault is not waited for at every task.
  while (noted_signal() == 0 && (next < count || running > 0)) {
    if (next == count || running == jobs || crowded) {
      const std::size_t ended = runner.collect();
      running -= ended;
      crowded = crowded && ended == 0;
    } else if (const int cause = runner.start(next); cause == 0) {
      ++next;
      ++running;
      pauses = 0;
    } else if (running > 0) {
      crowded = true;
    } else if (pauses < max_pauses) {
      ++pauses;
      std::this_thread::sleep_for(pause);
    } else {
      runner.give_up(next++, cause);
    }
  }
}

}  // namespace shatter
