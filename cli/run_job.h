#pragma once

#include "command.h"
#include "pipeline/job.h"

namespace shatter::cli {

/// A job for the invocation's INPUT.
[[nodiscard]] Job job_for(Invocation& call);

/// Adds `--depfile`.
void depfile_flag(Keys& keys, std::string& depfile);

/// Makes the product, writes it and any depfile, and reports on it.
[[nodiscard]] Outcome run_job(Job& job, Product (*make)(Job&), const std::string& depfile);

}  // namespace shatter::cli
