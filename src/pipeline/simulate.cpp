#include "pipeline/simulate.h"

#include <algorithm>
#include <numeric>

#include "base/cancellation.h"
#include "fracture/fracture.h"
#include "physics/simulator.h"

namespace shatter {
namespace {

/// Cuts shards where blows land, with the pattern of `[dynamic]`.
class BlowCutter {
 public:
  BlowCutter(Fracture& fracture, const MotionSettings& settings, const CutContext& context)
      : fracture_(&fracture),
        settings_(&settings),
        context_(&context),
        random_(Random(context.seed).fork(0x637574)) {
    for (const Shard& shard : fracture.shards) {
      model_.add(bounds_of(shard.piece.surface.positions));
      if (fracture.shards.size() > 1) first_level_ = std::max(first_level_, shard.level + 1);
    }
  }

  /// Returns the parent of each shard that the fracture has afterwards.
  std::vector<Index> cut(std::vector<Blow> blows, Warnings& warnings) {
    for (int tries = 0; tries < 4; ++tries) {
      if (std::optional<std::vector<Index>> parents = try_cut(blows, warnings)) return *parents;
      for (Blow& blow : blows) blow.pieces = std::max(2, blow.pieces * 3 / 4);
    }
    std::vector<Index> unchanged(fracture_->shards.size());
    std::iota(unchanged.begin(), unchanged.end(), Index{0});
    return unchanged;
  }

 private:
  /// Leaves the fracture as it was if there is nothing to cut, or no room for the pieces.
  std::optional<std::vector<Index>> try_cut(std::span<const Blow> blows, Warnings& warnings) {
    std::vector<ShardCut> cuts;
    std::size_t regions = 0;
    int level = first_level_;
    for (const Blow& blow : blows) {
      PlannedCut plan = plan_for(blow);
      take_warnings(plan, warnings);
      Regions& cells = plan.regions;
      if (cells.items.size() < 2) continue;
      regions += cells.items.size();
      level = std::max(level, first_level_ + blow.depth);
      cuts.push_back({blow.shard, std::move(cells), std::max(blow.min_volume, plan.min_volume)});
    }
    if (cuts.empty()) return std::nullopt;

    // Islands, and patterns such as bricks, make more shards than were asked for. So near the
    // limit a cut has to be tried, and taken back if it passes it.
    const auto limit = static_cast<std::size_t>(settings_->options.dynamic.max_shards);
    std::optional<Fracture> before;
    if (fracture_->shards.size() + 8 * regions > limit) before = *fracture_;
    std::vector<Index> parents = cut_shards(*fracture_, cuts, level);
    if (!before || parents.size() <= limit) return parents;
    *fracture_ = std::move(*before);
    return std::nullopt;
  }

  PlannedCut plan_for(const Blow& blow) {
    FractureLevel level = settings_->struck;
    level.pattern.shards = blow.pieces;
    const CutSubject subject{
        .target = {fracture_->shards[blow.shard].piece.surface, model_,
                   fracture_->solid->shell_thickness > 0},
        .is_shard = true,
        .noise_share = std::min(1.0, 1.0 * blow.pieces / settings_->options.dynamic.max_shards),
        .impact = Impact{blow.at, blow.direction, blow.radius.value_or(0), blow.force}};
    return plan_cut(level, subject, *context_, random_.fork(cuts_++));
  }

  Fracture* fracture_;
  const MotionSettings* settings_;
  const CutContext* context_;
  Random random_;
  Box model_;
  int first_level_ = 0;
  std::uint64_t cuts_ = 0;
};

}  // namespace

SimulatedBreak simulate(std::shared_ptr<const Fracture> fracture, const MotionSettings& settings,
                        const CutContext& context, const Progress& progress, Warnings& warnings) {
  const SimulationOptions& options = settings.options;
  const std::size_t shards_before = fracture->shards.size();
  std::optional<BlowCutter> cutter;
  if (options.dynamic.enabled) {
    auto copy = std::make_shared<Fracture>(*fracture);
    cutter.emplace(*copy, settings, context);
    fracture = std::move(copy);
  }
  Simulator simulator(*fracture, options, context.seed, settings.wants_impacts, warnings);
  while (!simulator.finished()) {
    throw_if_cancelled();
    const std::vector<Blow> blows = simulator.advance();
    if (cutter && !blows.empty()) {
      simulator.follow_cut(cutter->cut(blows, warnings));
    } else if (progress) {
      progress(static_cast<double>(simulator.frame()) / options.frames);
    }
  }
  if (options.dynamic.enabled && fracture->shards.size() == shards_before) {
    warnings.emplace_back(
        "[dynamic] cut nothing: no hit was hard enough, or its max_shards or min_size left no "
        "room");
  } else if (options.dynamic.enabled && options.seed) {
    warnings.emplace_back(
        "[dynamic] cuts where the motion leads, so each simulation.seed needs its own mesh");
  }
  return {fracture, simulator.finish()};
}

}  // namespace shatter
