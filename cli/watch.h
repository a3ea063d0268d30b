#pragma once

#include <functional>

#include "command.h"

namespace shatter::cli {

/// Runs and reports on `work`, and again whenever a file that it read or looked for has other
/// content. Only a signal ends it.
[[noreturn]] void watch(const Invocation& call, const std::function<Outcome(Invocation&)>& work);

}  // namespace shatter::cli
