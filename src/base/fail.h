#pragma once

#include <fmt/core.h>

#include <utility>

#include "shatter/error.h"

namespace shatter {

/// Throws an Error with a formatted message.
template <typename... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> message, Args&&... args) {
  throw Error(kind, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace shatter
