#include "pipeline/plan_cut.h"

#include <algorithm>

#include "base/fail.h"
#include "pattern/rough/roughen.h"

namespace shatter {
namespace {

PlannedCut plan_stress_cut(const FractureLevel& level, const CutSubject& subject,
                           const CutContext& context, const Random& random) {
  if (subject.target.shell) {
    fail(ErrorKind::request,
         "the stress pattern needs a solid, and the model is an open shell; let repair thicken it, "
         "or choose another pattern");
  }
  StressSubject stressed{.surface = &subject.target.surface,
                         .substance = context.part.substance,
                         .gravity = context.gravity,
                         .lattice = context.lattice,
                         .is_shard = subject.is_shard};
  if (const auto& blow = subject.impact) {
    stressed.impact = StressImpact{blow->at, blow->direction * blow->force};
  }
  Warnings warnings;
  const int shards = level.pattern.shards.value_or(default_shard_count);
  StressCut cut = stress_cut(stressed, level.stress, shards, random, warnings);
  return {std::move(cut.regions), cut.min_volume, std::move(warnings)};
}

}  // namespace

PlannedCut plan_cut(const FractureLevel& level, const CutSubject& subject,
                    const CutContext& context, const Random& random) {
  const PatternOptions& options = level.pattern;
  PlannedCut plan;
  if (options.pattern == Pattern::stress) {
    plan = plan_stress_cut(level, subject, context, random);
  } else {
    plan.regions = make_regions(options, subject.target, random, plan.warnings, subject.impact);
  }
  if (options.noise) {
    plan.regions = roughen(std::move(plan.regions), *options.noise, subject.target, random,
                           plan.warnings, subject.noise_share);
  }
  return plan;
}

void take_warnings(PlannedCut& plan, Warnings& warnings) {
  for (std::string& warning : plan.warnings) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
  }
  plan.warnings.clear();
}

}  // namespace shatter
