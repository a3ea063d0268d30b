#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/job.h"
#include "jobs/load/load_model.h"
#include "pipeline/simulate.h"

namespace shatter {

/// One stage's last result, and the warnings that it gave.
template <typename Result>
struct KeptStage {
  Value settings;
  std::optional<Result> result;
  Warnings warnings;
  int runs = 0;
};

struct LoadedModel {
  ModelParts parts;
  std::vector<Index> part_of;  ///< As from load_parted_model().
};

/// Lets a job skip the stages whose settings are those of the job before. It does not know when a
/// file changes, so its owner must then start a new one.
struct KeptStages {
  KeptStage<LoadedModel> model;
  KeptStage<std::shared_ptr<const Fracture>> fracture;
  KeptStage<SimulatedBreak> motion;
};

enum class KeptKind { model, fracture, motion };

/// All of a recipe that bears on a stage, and on those before it.
[[nodiscard]] Value settings_for(KeptKind stage, const Recipe& recipe);

/// `make(warnings)`, or what that gave last time if the job keeps its stages.
template <typename Result, typename Make>
[[nodiscard]] Result kept_or_made(const Job& job, KeptKind kind,
                                  KeptStage<Result> KeptStages::*member, Make make) {
  if (job.kept == nullptr) return make(job.warnings);
  KeptStage<Result>& stage = job.kept->*member;
  Value settings = settings_for(kind, job.recipe);
  if (!stage.result || stage.settings != settings) {
    Warnings warnings;
    Result result = make(warnings);
    stage = {std::move(settings), std::move(result), std::move(warnings), stage.runs + 1};
  }
  job.warnings.insert(job.warnings.end(), stage.warnings.begin(), stage.warnings.end());
  return *stage.result;
}

}  // namespace shatter
