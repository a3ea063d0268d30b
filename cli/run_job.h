#pragma once

#include "command.h"
#include "pipeline/job.h"

namespace shatter::cli {

/// A job for the invocation's INPUT.
[[nodiscard]] Job job_for(Invocation& call);

/// Makes the product, writes it, and reports on it.
[[nodiscard]] Outcome run_job(Job& job, Product (*make)(Job&));

}  // namespace shatter::cli
