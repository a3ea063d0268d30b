#pragma once

#include <functional>
#include <string>
#include <vector>

namespace shatter {

struct ChildResult {
  std::string refusal;  ///< Why the system would not start it, if so.
  int exit_code = 0;
  std::string signal;   ///< The one that ended it, if any, as in "9 (Killed)".
  bool killed = false;  ///< It was given no chance to end, as when memory runs out.
  std::string out;
  double seconds = 0;
};

/// Runs this program once with each list of arguments, `jobs` at a time, and calls `finished` as
/// each ends. A noted signal stops them all, and so does the death of this process.
void run_copies(const std::vector<std::vector<std::string>>& arguments, std::size_t jobs,
                const std::function<void(std::size_t, const ChildResult&)>& finished);

/// Adapts to how this process was started. A standard stream that is closed stays unusable, so that
/// no file takes its place, and under a cap on address space the threads share fewer heaps.
void prepare_process();

/// `threads`, where 0 is all cores, or fewer if their stacks would crowd a cap on address space.
[[nodiscard]] int threads_within_cap(int threads);

/// The most bytes that this process has held at once, or 0 if that is not known.
[[nodiscard]] double peak_memory();

/// The cores that this process may use.
[[nodiscard]] int usable_cores();

}  // namespace shatter
