#pragma once

#include <functional>

#include "command.h"

namespace shatter::cli {

/// Runs `work`, writes and prints its outcome or its failure, and returns the exit code.
int run_and_report(Invocation& call, const std::function<Outcome(Invocation&)>& work);

/// Writes files to the invocation's output folder: all of them, or none. Signals are deferred from
/// here on, since a run whose files are in place has succeeded.
void write_outputs(const Invocation& call, const OutputFiles& files);

/// Prints the exception that is being handled, and returns its exit code.
int report_failure(bool json);

}  // namespace shatter::cli
