#pragma once

#include <functional>

#include "command.h"

namespace shatter::cli {

/// Runs `work`, writes and prints its outcome or its failure, and returns the exit code.
int run_and_report(Invocation& call, const std::function<Outcome(Invocation&)>& work);

/// Prints the exception that is being handled, and returns its exit code.
int report_failure(bool json);

}  // namespace shatter::cli
