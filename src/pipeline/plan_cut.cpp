#include "pipeline/plan_cut.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "pattern/fit.h"
#include "pattern/natural/natural.h"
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
  StressSubject stressed{
      .surface = &subject.target.surface,
      .substance = subject.substance != nullptr ? *subject.substance : context.part.substance,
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

PlannedCut plan_as_given(const FractureLevel& level, const CutSubject& subject,
                         const CutContext& context, const Random& random) {
  const PatternOptions& options = level.pattern;
  PlannedCut plan;
  if (options.pattern == Pattern::stress) {
    plan = plan_stress_cut(level, subject, context, random);
  } else {
    plan.regions = make_regions(options, subject.target, random, plan.warnings, subject.impact);
  }
  const bool breaks_whole = !options.within && !(subject.impact && subject.impact->radius > 0);
  if (options.pattern == Pattern::natural && breaks_whole && !subject.target.shell) {
    plan.min_volume = volume_of(subject.target.surface) *
                      natural_sliver_share(options.shards.value_or(default_shard_count));
  }
  if (options.noise && subject.noise_share > 0) {
    plan.regions = roughen(std::move(plan.regions), *options.noise, subject.target, random,
                           plan.warnings, subject.noise_share);
  }
  return plan;
}

/// Whether a pattern is placed in the model's space, and so must not be fitted to each object.
bool is_placed_in_model(const PatternOptions& options) {
  return options.pattern == Pattern::cutter &&
         (options.at || !options.cutter.spheres.empty() || !options.cutter.mesh.content.empty());
}

}  // namespace

SubjectMaker::SubjectMaker(const Fracture& fracture, const Box& model)
    : fracture_(&fracture), model_(model) {
  if (!fracture.has_parts) return;
  objects_.resize(fracture.objects.size());
  for (const Shard& shard : fracture.shards) {
    objects_[shard.object].add(bounds_of(shard.piece.surface.positions));
  }
}

CutSubject SubjectMaker::subject_of(const Shard& shard, const PatternOptions& options,
                                    bool is_first_cut) const {
  const Surface& surface = shard.piece.surface;
  const bool fits = fracture_->has_parts && !is_placed_in_model(options);
  const Box whole = !fits          ? model_
                    : is_first_cut ? bounds_of(surface.positions)
                                   : objects_[shard.object];
  return {.target = {surface, whole, fracture_->solid->shell_thickness > 0},
          .substance = &fracture_->parts[shard.part].substance,
          .fits_pattern = fits,
          .grain = shard.grain};
}

std::optional<double> cells_wanted(const PatternOptions& options, const CutSubject& subject) {
  if (options.size || options.counts || !options.sites.content.empty()) return std::nullopt;
  if (options.shard_size) return cells_for_shard_size(options, subject.target);
  // Each pane of an object needs a whole web.
  if (subject.count_share > 0.999 || options.pattern == Pattern::radial) return std::nullopt;
  if (!options.shards && options.pattern == Pattern::slices) return std::nullopt;
  return std::max(1.0,
                  std::round(options.shards.value_or(default_shard_count) * subject.count_share));
}

PlannedCut plan_cut(const FractureLevel& level, const CutSubject& subject,
                    const CutContext& context, const Random& random) {
  const std::optional<double> cells = cells_wanted(level.pattern, subject);
  if (!cells && !subject.fits_pattern) return plan_as_given(level, subject, context, random);
  if (cells == 1.0 && level.pattern.shard_size && !level.pattern.within &&
      !level.pattern.sites_in) {
    return {};
  }
  FractureLevel fitted = level;
  PatternOptions& options = fitted.pattern;
  if (cells) options.shards = static_cast<int>(std::min(*cells, 1.0 * limits::max_shards));
  if (subject.fits_pattern) {
    if (options.pattern == Pattern::grain && !options.axis && subject.grain != Vec3{}) {
      options.axis = subject.grain;
    }
    fit_to_object(options, subject.target.surface);
  }
  return plan_as_given(fitted, subject, context, random);
}

void take_warnings(PlannedCut& plan, Warnings& warnings) {
  for (std::string& warning : plan.warnings) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
  }
  plan.warnings.clear();
}

}  // namespace shatter
