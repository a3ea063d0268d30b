#include "pipeline/break_up.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "fracture/fracture.h"
#include "fracture/ready_made.h"

namespace shatter {
namespace {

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

// For each piece, as far as the options alone can tell.
double expected_cell_count(const PatternOptions& options) {
  const bool from_sites = options.pattern == Pattern::voronoi ||
                          options.pattern == Pattern::impact || options.pattern == Pattern::grain;
  if (options.counts)
    return 1.0 * (*options.counts)[0] * (*options.counts)[1] * (*options.counts)[2];
  if (options.pattern == Pattern::stress || options.size || !options.sites.content.empty())
    return 1;
  return options.shards.value_or(from_sites ? default_shard_count : 1);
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

bool has_zone(const FractureLevel& level) { return level.pattern.within || level.pattern.sites_in; }

void warn_of_missed_impact(const Fracture& fracture, const PatternOptions& options,
                           std::size_t number, Warnings& warnings) {
  if (options.pattern != Pattern::impact || !options.at || !options.radius) return;
  const Zone reach{.sphere = Sphere{*options.at, *options.radius}};
  if (ZoneTest(reach).touches(fracture.solid->mesh.surface)) return;
  warnings.push_back(
      fmt::format("fracture.{}.radius does not reach the model, so the cells are all alike; move "
                  "at, or raise radius",
                  number));
}

std::vector<PlannedCut> plan_level(const Fracture& fracture, std::span<const Index> chosen,
                                   const FractureLevel& level, std::size_t number,
                                   const CutContext& context) {
  const Box model = bounds_of(fracture.solid->mesh.surface.positions);
  const auto cross_section = [&](Index shard) {
    return std::pow(fracture.shards[shard].mass.volume, 2.0 / 3);
  };
  double all_cross_sections = 0;
  for (const Index shard : chosen) all_cross_sections += cross_section(shard);
  std::vector<PlannedCut> plans(chosen.size());
  parallel_for(chosen.size(), [&](std::size_t i) {
    const CutSubject subject{.target = {fracture.shards[chosen[i]].piece.surface, model,
                                        fracture.solid->shell_thickness > 0},
                             .is_shard = fracture.shards.size() > 1,
                             .noise_share = cross_section(chosen[i]) / all_cross_sections};
    plans[i] = plan_cut(level, subject, context, random_for_cut(context, number, chosen[i]));
  });
  const auto is_empty = [](const PlannedCut& plan) { return plan.regions.items.empty(); };
  if (has_zone(level) && std::ranges::all_of(plans, is_empty))
    refuse_missed_zone(level, number, model);
  return plans;
}

void cut_level(Fracture& fracture, const FractureLevel& level, std::size_t number, int depth,
               const CutContext& context, Warnings& warnings) {
  const std::vector<Index> chosen = shards_to_cut(fracture, level);
  if (chosen.empty()) {
    warnings.push_back(fmt::format("fracture.{} cut nothing, because no shard passes its {}",
                                   number, level.near ? "near" : "min_size"));
    return;
  }
  if (!has_zone(level)) {
    check_level_size(number,
                     static_cast<double>(chosen.size()) * expected_cell_count(level.pattern));
  }

  warn_of_missed_impact(fracture, level.pattern, number, warnings);
  std::vector<PlannedCut> plans = plan_level(fracture, chosen, level, number, context);
  std::vector<ShardCut> cuts;
  auto count = static_cast<double>(fracture.shards.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    take_warnings(plans[i], warnings);
    if (plans[i].regions.items.empty()) continue;
    count += static_cast<double>(
        std::ranges::count(plans[i].regions.items, no_index, &Region::group) - 1);
    cuts.push_back(
        {chosen[i], std::move(plans[i].regions), std::max(level.min_volume, plans[i].min_volume)});
  }
  check_level_size(number, count);
  const std::size_t before = fracture.shards.size();
  cut_shards(fracture, cuts, depth);
  // The stress pattern says for itself why a piece held.
  if (fracture.shards.size() == before && level.pattern.shards != 1 &&
      level.pattern.pattern != Pattern::stress) {
    warnings.push_back(
        fmt::format("fracture.{} cut nothing: no crack of its pattern divides the model. Check "
                    "where the pattern lies, and the size of its cells",
                    number));
  }
}

void cut_levels(Fracture& fracture, std::span<const FractureLevel> levels, std::size_t first,
                const CutContext& context, Warnings& warnings) {
  fracture.parts = {context.part};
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

Random random_for_cut(const CutContext& context, std::size_t level, Index shard) {
  return Random(context.seed).fork(level).fork(shard);
}

Fracture break_up(Solid solid, std::span<const FractureLevel> levels, const CutContext& context,
                  Warnings& warnings) {
  Fracture fracture = unbroken(std::move(solid));
  cut_levels(fracture, levels, 0, context, warnings);
  return fracture;
}

bool takes_ready_made(std::span<const FractureLevel> levels) {
  return !levels.empty() && levels.front().pattern.pattern == Pattern::islands;
}

Fracture break_up(std::vector<Solid> parts, std::span<const FractureLevel> levels,
                  const CutContext& context, Warnings& warnings) {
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

Regions level_regions(const FractureLevel& level, Solid solid, const CutContext& context,
                      Warnings& warnings) {
  constexpr std::array<Index, 1> whole{0};
  PlannedCut plan =
      std::move(plan_level(unbroken(std::move(solid)), whole, level, 0, context).front());
  take_warnings(plan, warnings);
  return std::move(plan.regions);
}

}  // namespace shatter
