#include "pipeline/cut_levels.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "fracture/fracture.h"
#include "fracture/whole_skin.h"
#include "pattern/fit.h"
#include "pipeline/break_up.h"

namespace shatter {
namespace {

// For each piece, as far as the options alone can tell.
double expected_cell_count(const PatternOptions& options) {
  const bool from_sites = options.pattern == Pattern::voronoi ||
                          options.pattern == Pattern::impact || options.pattern == Pattern::grain ||
                          options.pattern == Pattern::natural;
  if (options.counts)
    return 1.0 * (*options.counts)[0] * (*options.counts)[1] * (*options.counts)[2];
  if (options.pattern == Pattern::stress || options.size || !options.sites.content.empty())
    return 1;
  return options.shards.value_or(from_sites ? default_shard_count : 1);
}

/// One level at work on one fracture.
class LevelCut {
 public:
  LevelCut(const Fracture& fracture, const FractureLevel& level, std::size_t number,
           const LevelScope& scope, const CutContext& context)
      : fracture_(fracture),
        level_(level),
        number_(number),
        scope_(scope),
        context_(context),
        key_(fmt::format("{}.{}", scope.key, number)),
        model_(bounds_of(fracture.solid->mesh.surface.positions)) {
    choose_shards();
  }

  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const std::vector<Index>& chosen() const { return chosen_; }

  /// `noise_scale` multiplies the budget of rough triangles. At 0, the cuts are flat.
  [[nodiscard]] std::vector<PlannedCut> plan(double noise_scale = 1) const {
    std::vector<CutSubject> subjects = describe_subjects();
    for (CutSubject& subject : subjects) subject.noise_share *= noise_scale;
    if (!has_zone()) {
      double count = 0;
      for (const CutSubject& subject : subjects) {
        count +=
            cells_wanted(level_.pattern, subject).value_or(expected_cell_count(level_.pattern));
      }
      check_size(count);
    }
    const std::vector<Random> randoms = random_streams();
    std::vector<PlannedCut> plans(chosen_.size());
    parallel_for(plans.size(), [&](std::size_t i) {
      plans[i] = plan_cut(level_, subjects[i], context_, randoms[i]);
    });
    const auto is_empty = [](const PlannedCut& plan) { return plan.regions.items.empty(); };
    if (has_zone() && std::ranges::all_of(plans, is_empty)) refuse_missed_zone();
    return plans;
  }

  void check_size(double shards) const {
    if (shards <= limits::max_shards) return;
    fail(ErrorKind::request,
         "{} would bring the count to about {:.0f} shards, and the limit is {}; {}", key_, shards,
         limits::max_shards,
         level_.pattern.shard_size ? "raise its shard_size"
         : number_ == 0            ? "it cuts each object, so lower its shards, or give shard_size"
                                   : "each level cuts every shard of the one before, so lower its "
                                     "shards, or set min_size or near");
  }

  void warn_of_missed_impact(Warnings& warnings) const {
    const PatternOptions& options = level_.pattern;
    if (options.pattern != Pattern::impact || !options.at || !options.radius) return;
    const Zone reach{.sphere = Sphere{*options.at, *options.radius}};
    if (ZoneTest(reach).touches(fracture_.solid->mesh.surface)) return;
    warnings.push_back(fmt::format(
        "{}.radius does not reach the model, so the cells are all alike; move at, or raise radius",
        key_));
  }

 private:
  [[nodiscard]] bool has_zone() const { return level_.pattern.within || level_.pattern.sites_in; }
  [[nodiscard]] bool in_scope(const Shard& shard) const {
    return scope_.parts.empty() || scope_.parts[shard.part];
  }

  void choose_shards() {
    std::optional<ZoneTest> near;
    if (level_.near) near.emplace(*level_.near);
    for (Index i = 0; i < fracture_.shards.size(); ++i) {
      if (!in_scope(fracture_.shards[i])) continue;
      const Surface& surface = fracture_.shards[i].piece.surface;
      if (level_.min_size > 0 && bounds_of(surface.positions).size() < level_.min_size) continue;
      if (!near || near->touches(surface)) chosen_.push_back(i);
    }
  }

  [[nodiscard]] std::vector<CutSubject> describe_subjects() const {
    const auto cross_section = [&](Index shard) {
      return std::pow(fracture_.shards[shard].mass.volume, 2.0 / 3);
    };
    double all_cross_sections = 0;
    for (const Index shard : chosen_) all_cross_sections += cross_section(shard);
    const SubjectMaker maker(fracture_, model_);
    std::vector<CutSubject> subjects;
    for (const Index i : chosen_) {
      const Shard& shard = fracture_.shards[i];
      CutSubject& subject =
          subjects.emplace_back(maker.subject_of(shard, level_.pattern, number_ == 0));
      subject.is_shard = fracture_.shards.size() > 1;
      subject.noise_share = cross_section(i) / all_cross_sections;
      if (number_ == 0 && !scope_.whole_volumes.empty()) {
        subject.count_share = shard.mass.volume / scope_.whole_volumes[shard.object];
      }
    }
    return subjects;
  }

  // Among parts they go by the object, so that changing one part leaves the cracks of the others.
  [[nodiscard]] std::vector<Random> random_streams() const {
    std::vector<Random> randoms;
    std::vector<Index> seen(fracture_.objects.size());
    for (const Index shard : chosen_) {
      const Index object = fracture_.shards[shard].object;
      randoms.push_back(fracture_.has_parts
                            ? random_for_cut(context_, number_, object).fork(seen[object]++)
                            : random_for_cut(context_, number_, shard));
    }
    return randoms;
  }

  [[noreturn]] void refuse_missed_zone() const {
    const PatternOptions& options = level_.pattern;
    const char* name = options.sites_in ? "sites_in" : "within";
    const ZoneTest zone(options.sites_in ? *options.sites_in : *options.within);
    Box reach;
    bool holds_another = false;
    for (Index i = 0; i < fracture_.shards.size(); ++i) {
      if (!in_scope(fracture_.shards[i])) continue;
      const Surface& surface = fracture_.shards[i].piece.surface;
      reach.add(bounds_of(surface.positions));
      holds_another |= !std::ranges::binary_search(chosen_, i) && zone.touches(surface);
    }
    if (holds_another) {
      const char* filter = !level_.near          ? "min_size"
                           : level_.min_size > 0 ? "near and min_size"
                                                 : "near";
      fail(ErrorKind::request,
           "{0}.{1} holds none of the shards that pass its {2}, so nothing is left to cut; move or "
           "enlarge {1}, or change {2}",
           key_, name, filter);
    }
    fail(ErrorKind::request,
         "{}.{} holds no part of the {}{}; the {} reaches from [{:g}, {:g}, {:g}] to [{:g}, {:g}, "
         "{:g}], so move the region or enlarge it",
         key_, name, subject_noun(), options.sites.content.empty() ? "" : ", or none of the sites",
         subject_noun(), reach.min.x, reach.min.y, reach.min.z, reach.max.x, reach.max.y,
         reach.max.z);
  }

  [[nodiscard]] const char* subject_noun() const {
    return scope_.parts.empty() ? "model" : "geometry that it cuts";
  }

  const Fracture& fracture_;
  const FractureLevel& level_;
  std::size_t number_;
  const LevelScope& scope_;
  const CutContext& context_;
  std::string key_;
  Box model_;
  std::vector<Index> chosen_;
};

void cut_as_planned(Fracture& fracture, const FractureLevel& level, const LevelCut& cut,
                    std::vector<PlannedCut> plans, int depth, Warnings& warnings) {
  std::vector<ShardCut> cuts;
  auto count = static_cast<double>(fracture.shards.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    take_warnings(plans[i], warnings);
    if (plans[i].regions.items.empty()) continue;
    count += static_cast<double>(
        std::ranges::count(plans[i].regions.items, no_index, &Region::group) - 1);
    cuts.push_back({cut.chosen()[i], std::move(plans[i].regions),
                    std::max(level.min_volume, plans[i].min_volume)});
  }
  cut.check_size(count);
  replace_shards(fracture, cuts, depth);
}

double triangles_in(const Fracture& fracture) {
  double count = 0;
  for (const Shard& shard : fracture.shards) count += count_of(shard.piece.origins);
  return count;
}

/// With those that make the skin whole in the end, which can be a third of all.
double final_triangles_in(const Fracture& fracture) {
  const std::optional<Fracture> mended = with_whole_skin(fracture);
  return triangles_in(mended ? *mended : fracture);
}

/// What noise costs can only be estimated before the cut, so one that passes its budget is made
/// again, coarser.
void cut_within_budget(Fracture& fracture, const FractureLevel& level, const LevelCut& cut,
                       int budget, int depth, Warnings& warnings) {
  constexpr int most_tries = 5;
  constexpr double aim = 0.92;
  const double before = final_triangles_in(fracture);
  Fracture result;
  Warnings with_new;
  const auto added_at = [&](double noise_scale) {
    result = fracture;
    with_new = warnings;
    cut_as_planned(result, level, cut, cut.plan(noise_scale), depth, with_new);
    const double cut_alone = triangles_in(result) - before;
    return 2 * cut_alone < budget ? cut_alone : final_triangles_in(result) - before;
  };
  double added = added_at(1);
  if (added > budget) {
    const double flat = added_at(0);
    // The cost of the noise itself grows as the scale at best, and as its root in thin shards.
    double scale = 1;
    for (int tries = 0; tries < most_tries && added > budget && flat < aim * budget; ++tries) {
      scale *= std::pow((aim * budget - flat) / (added - flat), 1.2 + 0.3 * tries);
      added = added_at(scale);
    }
    if (added > budget) {
      const double needed = scale < 1 ? added / aim : 4 * flat;
      if (scale < 1) added_at(0);
      with_new.push_back(fmt::format(
          "{}.noise is left out, since max_triangles is {}: the flat cuts add {:.0f} triangles, "
          "and noise that shows needs about {:.0f}; raise it, or cut fewer shards",
          cut.key(), budget, flat, 1000 * std::ceil(needed / 1000)));
    }
  }
  fracture = std::move(result);
  warnings = std::move(with_new);
}

void cut_level(Fracture& fracture, const FractureLevel& level, const LevelCut& cut, int depth,
               Warnings& warnings) {
  if (cut.chosen().empty()) {
    warnings.push_back(fmt::format("{} cut nothing, because no shard passes its {}", cut.key(),
                                   level.near ? "near" : "min_size"));
    return;
  }
  cut.warn_of_missed_impact(warnings);
  const std::size_t before = fracture.shards.size();
  if (const auto& noise = level.pattern.noise; noise && noise->amplitude != 0.0) {
    cut_within_budget(fracture, level, cut, noise->max_triangles, depth, warnings);
  } else {
    cut_as_planned(fracture, level, cut, cut.plan(), depth, warnings);
  }
  // The stress pattern says for itself why a piece held.
  if (fracture.shards.size() != before || level.pattern.shards == 1 ||
      level.pattern.pattern == Pattern::stress) {
    return;
  }
  warnings.push_back(
      level.pattern.shard_size
          ? fmt::format("{} cut nothing: no piece is much wider than its shard_size of {:g} m",
                        cut.key(), *level.pattern.shard_size)
          : fmt::format("{} cut nothing: no crack of its pattern divides the model. Check where "
                        "the pattern lies, and the size of its cells",
                        cut.key()));
}

}  // namespace

void cut_levels(Fracture& fracture, std::span<const FractureLevel> levels, const LevelScope& scope,
                const CutContext& context, Warnings& warnings) {
  int depth = 0;
  for (std::size_t number = takes_ready_made(levels) ? 1 : 0; number < levels.size(); ++number) {
    const FractureLevel& level = levels[number];
    if (level.pattern.pattern == Pattern::islands) {
      fail(ErrorKind::request,
           "{}.{} has pattern = \"islands\", which takes the input's own pieces, so it must be the "
           "first [[fracture]] table",
           scope.key, number);
    }
    if (number > 0 && !level.flatten) ++depth;
    cut_level(fracture, level, LevelCut(fracture, level, number, scope, context), depth, warnings);
  }
}

PlannedCut plan_first_cut(const Fracture& whole, const FractureLevel& level,
                          const CutContext& context) {
  FractureLevel unfiltered = level;
  unfiltered.near.reset();
  unfiltered.min_size = 0;
  return std::move(LevelCut(whole, unfiltered, 0, {}, context).plan().front());
}

}  // namespace shatter
