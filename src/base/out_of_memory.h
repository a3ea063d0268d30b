#pragma once

#include <cerrno>
#include <new>

namespace shatter {

/// What a std::bad_alloc means to the user.
inline constexpr const char* out_of_memory_text =
    "out of memory; try fewer shards or frames, or a lighter mesh";

/// Calls a library that fails in the same way for bad data and for lack of memory, with a result
/// that is false. Throws std::bad_alloc for the latter, so that a sound file is not called damaged.
template <typename Call>
[[nodiscard]] auto unless_out_of_memory(const Call& call) {
  errno = 0;
  auto result = call();
  if (!result && errno == ENOMEM) throw std::bad_alloc();
  return result;
}

}  // namespace shatter
