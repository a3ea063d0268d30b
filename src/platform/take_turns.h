#pragma once

#include <cstddef>
#include <functional>

namespace shatter {

/// How one system runs numbered tasks, each in a process of its own.
struct TaskRunner {
  std::function<int(std::size_t task)> start;  ///< Gives 0, or the errno of a refusal.
  std::function<std::size_t()> collect;        ///< Waits a moment, and tells how many have ended.
  std::function<void(std::size_t task, int cause)> give_up;
};

/// Runs `count` tasks in order, at most `jobs` at a time, until they are done or a signal is noted.
/// A task that is refused waits for another to end, since that frees what it may have lacked. With
/// none to wait for, it is given up after a few tries.
void take_turns(std::size_t count, std::size_t jobs, const TaskRunner& runner);

}  // namespace shatter
