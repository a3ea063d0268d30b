#include "pipeline/break_up.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "fracture/fracture.h"
#include "pattern/pattern.h"

namespace shatter {
namespace {

// How one shard is to be cut.
struct PlannedCut {
  Regions regions;
  double min_volume = 0;
  Warnings warnings;
};

Random random_for_cut(const BreakUpContext& context, std::size_t level, Index shard) {
  return Random(context.seed).fork(level).fork(shard);
}

PlannedCut plan_cut(const FractureLevel& level, const PatternTarget& target, const Random& random) {
  PlannedCut plan;
  plan.regions = make_regions(level.pattern, target, random, plan.warnings);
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

// Makes the shards of `depth` siblings of those that the level before left.
void flatten_level(Fracture& fracture, std::size_t chunks_before, int depth) {
  for (Shard& shard : fracture.shards) {
    if (shard.chunk != no_index && shard.chunk >= chunks_before) {
      shard.chunk = fracture.chunks[shard.chunk].parent;
    }
    shard.level = std::min(shard.level, depth);
  }
  fracture.chunks.resize(chunks_before);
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
  const bool uses_count =
      level.pattern.pattern <= Pattern::grain && !has_zone && level.pattern.sites.content.empty();
  check_level_size(number, static_cast<double>(chosen.size()) *
                               level.pattern.shards.value_or(uses_count ? default_shard_count : 1) *
                               (has_zone ? 0 : 1));

  const Box model = bounds_of(fracture.solid->mesh.surface.positions);
  std::vector<PlannedCut> plans(chosen.size());
  parallel_for(chosen.size(), [&](std::size_t i) {
    const PatternTarget target{fracture.shards[chosen[i]].piece.surface, model,
                               fracture.solid->shell_thickness > 0};
    plans[i] = plan_cut(level, target, random_for_cut(context, number, chosen[i]));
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

  const std::size_t chunks_before = fracture.chunks.size();
  cut_shards(fracture, cuts, depth, min_volume);
  if (level.flatten) flatten_level(fracture, chunks_before, depth);
}

}  // namespace

Fracture break_up(Solid solid, std::span<const FractureLevel> levels, const BreakUpContext& context,
                  Warnings& warnings) {
  Fracture fracture = unbroken(std::move(solid));
  int depth = 0;
  for (std::size_t number = 0; number < levels.size(); ++number) {
    if (number > 0 && !levels[number].flatten) ++depth;
    cut_level(fracture, levels[number], number, depth, context, warnings);
  }
  return fracture;
}

}  // namespace shatter
