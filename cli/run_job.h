#pragma once

#include "command.h"
#include "jobs/job.h"

namespace shatter::cli {

/// A job for the invocation's INPUT.
[[nodiscard]] Job job_for(Invocation& call);

/// Adds `--depfile`.
void depfile_flag(Keys& keys, std::string& depfile);

/// Makes the product, writes it and any depfile, and reports on it.
[[nodiscard]] Outcome run_job(const Job& job, Product (*make)(const Job&),
                              const std::string& depfile);

}  // namespace shatter::cli
