#include "pipeline/break_up.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "fracture/fracture.h"
#include "fracture/ready_made.h"
#include "pattern/pattern.h"
#include "pattern/roughen.h"

namespace shatter {
namespace {

// How one shard is to be cut.
struct PlannedCut {
  Regions regions;
  double min_volume = 0;
  Warnings warnings;
};

PlannedCut plan_cut(const FractureLevel& level, const PatternTarget& target, bool is_shard,
                    const BreakUpContext& context, const Random& random) {
  PlannedCut plan;
  if (level.pattern.pattern != Pattern::stress) {
    plan.regions = make_regions(level.pattern, target, random, plan.warnings);
    return plan;
  }
  if (target.shell) {
    fail(ErrorKind::request,
         "the stress pattern needs a solid, and the model is an open shell; let repair thicken it, "
         "or choose another pattern");
  }
  const StressSubject subject{.surface = &target.surface,
                              .substance = context.substance,
                              .gravity = context.gravity,
                              .lattice = context.lattice,
                              .is_shard = is_shard};
  StressCut cut =
      stress_cut(subject, level.stress, level.pattern.shards.value_or(default_shard_count), random,
                 plan.warnings);
  plan.regions = std::move(cut.regions);
  plan.min_volume = cut.min_volume;
  return plan;
}

std::vector<Index> shards_to_cut(const Fracture& fracture, const FractureLevel& level) {
  std::optional<ZoneTest> near;
  if (level.near) near.emplace(*level.near);
  std::vector<Index> chosen;
  for (Index i = 0; i < fracture.shards.size(); ++i) {
    const Surface& surface = fracture.shards[i].piece.surface;
    if (level.min_size > 0 && bounds_of(surface.positions).size() < level.min_size) continue;
    if (!near || near->touches(surface)) chosen.push_back(i);
  }
  return chosen;
}

void check_level_size(std::size_t number, double shards) {
  if (shards <= limits::max_shards) return;
  fail(ErrorKind::request,
       "fracture.{} would bring the count to about {:.0f} shards, and the limit is {}; each level "
       "cuts every shard of the one before, so lower its shards, or set min_size or near",
       number, shards, limits::max_shards);
}

[[noreturn]] void refuse_missed_zone(const FractureLevel& level, std::size_t number,
                                     const Box& model) {
  fail(ErrorKind::request,
       "fracture.{}.{} holds no part of the model{}; the model reaches from [{:g}, {:g}, {:g}] to "
       "[{:g}, {:g}, {:g}], so move the region or enlarge it",
       number, level.pattern.sites_in ? "sites_in" : "within",
       level.pattern.sites.content.empty() ? "" : ", or none of the sites", model.min.x,
       model.min.y, model.min.z, model.max.x, model.max.y, model.max.z);
}

void cut_level(Fracture& fracture, const FractureLevel& level, std::size_t number, int depth,
               const BreakUpContext& context, Warnings& warnings) {
  const std::vector<Index> chosen = shards_to_cut(fracture, level);
  if (chosen.empty()) {
    warnings.push_back(fmt::format("fracture.{} cut nothing, because no shard passes its {}",
                                   number, level.near ? "near" : "min_size"));
    return;
  }
  const bool has_zone = level.pattern.within || level.pattern.sites_in;
  if (!has_zone && level.pattern.pattern <= Pattern::grain && level.pattern.sites.content.empty()) {
    check_level_size(number, static_cast<double>(chosen.size()) *
                                 level.pattern.shards.value_or(default_shard_count));
  }

  const Box model = bounds_of(fracture.solid->mesh.surface.positions);
  const auto cross_section = [&](Index shard) {
    return std::pow(fracture.shards[shard].mass.volume, 2.0 / 3);
  };
  double all_cross_sections = 0;
  for (const Index shard : chosen) all_cross_sections += cross_section(shard);
  std::vector<PlannedCut> plans(chosen.size());
  parallel_for(chosen.size(), [&](std::size_t i) {
    const PatternTarget target{fracture.shards[chosen[i]].piece.surface, model,
                               fracture.solid->shell_thickness > 0};
    const Random random = random_for_cut(context, number, chosen[i]);
    plans[i] = plan_cut(level, target, fracture.shards.size() > 1, context, random);
    if (!level.pattern.noise) return;
    plans[i].regions = roughen(std::move(plans[i].regions), *level.pattern.noise, target, random,
                               plans[i].warnings, cross_section(chosen[i]) / all_cross_sections);
  });

  std::vector<ShardCut> cuts;
  double min_volume = level.min_volume;
  auto count = static_cast<double>(fracture.shards.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    for (std::string& warning : plans[i].warnings) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
    }
    if (plans[i].regions.items.empty()) continue;
    min_volume = std::max(min_volume, plans[i].min_volume);
    for (const Region& region : plans[i].regions.items) count += region.group == no_index ? 1 : 0;
    --count;
    cuts.push_back({chosen[i], std::move(plans[i].regions)});
  }
  if (cuts.empty() && has_zone) refuse_missed_zone(level, number, model);
  check_level_size(number, count);

  cut_shards(fracture, cuts, depth, min_volume);
}

void cut_levels(Fracture& fracture, std::span<const FractureLevel> levels, std::size_t first,
                const BreakUpContext& context, Warnings& warnings) {
  int depth = 0;
  for (std::size_t number = first; number < levels.size(); ++number) {
    if (levels[number].pattern.pattern == Pattern::islands) {
      fail(ErrorKind::request,
           "fracture.{} has pattern = \"islands\", which takes the input's own pieces, so it must "
           "be the first [[fracture]] table",
           number);
    }
    if (number > 0 && !levels[number].flatten) ++depth;
    cut_level(fracture, levels[number], number, depth, context, warnings);
  }
}

}  // namespace

Random random_for_cut(const BreakUpContext& context, std::size_t level, Index shard) {
  return Random(context.seed).fork(level).fork(shard);
}

Fracture break_up(Solid solid, std::span<const FractureLevel> levels, const BreakUpContext& context,
                  Warnings& warnings) {
  Fracture fracture = unbroken(std::move(solid));
  cut_levels(fracture, levels, 0, context, warnings);
  return fracture;
}

bool takes_ready_made(std::span<const FractureLevel> levels) {
  return !levels.empty() && levels.front().pattern.pattern == Pattern::islands;
}

Fracture break_up(std::vector<Solid> parts, std::span<const FractureLevel> levels,
                  const BreakUpContext& context, Warnings& warnings) {
  if (parts.size() > limits::max_shards) {
    fail(ErrorKind::request, "the model has {} pieces, and the limit is {} shards", parts.size(),
         limits::max_shards);
  }
  if (parts.size() == 1 && levels.size() == 1) {
    warnings.emplace_back("islands found only one piece in the model, so nothing can come apart");
  }
  Fracture fracture = from_ready_made(std::move(parts), levels.front().contact_distance);
  cut_levels(fracture, levels, 1, context, warnings);
  return fracture;
}

Regions level_regions(const FractureLevel& level, const Solid& solid, const BreakUpContext& context,
                      Warnings& warnings) {
  const Box model = bounds_of(solid.mesh.surface.positions);
  PlannedCut plan = plan_cut(level, {solid.mesh.surface, model, solid.shell_thickness > 0}, false,
                             context, random_for_cut(context, 0, 0));
  if (plan.regions.items.empty() && (level.pattern.within || level.pattern.sites_in))
    refuse_missed_zone(level, 0, model);
  warnings.insert(warnings.end(), plan.warnings.begin(), plan.warnings.end());
  return std::move(plan.regions);
}

}  // namespace shatter
