#pragma once

#include "jobs/job.h"
#include "stress/stress.h"

namespace shatter {

struct StressAnalysis {
  OutputFiles files;
  Value report;
};

/// Solves the intact model under the loads of the recipe's first stress level.
[[nodiscard]] StressAnalysis analyse_stress(const Job& job);

}  // namespace shatter
