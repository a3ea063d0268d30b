#include "pipeline/simulate.h"

#include <algorithm>
#include <numeric>

#include "base/cancellation.h"
#include "base/limits.h"
#include "fracture/fracture.h"
#include "physics/simulator.h"
#include "pipeline/chip_motion.h"
#include "pipeline/craters.h"

namespace shatter {
namespace {

/// How many more shards blows may make. A part with its own `dynamic` counts its shards alone; the
/// others share what the top-level `max_shards` leaves.
class ShardRoom {
 public:
  ShardRoom(const Fracture& fracture, const MotionSettings& settings, const CutContext& context)
      : room_(fracture.parts.size() + 1) {
    const SimulationOptions& options = settings.options;
    const std::size_t shared = fracture.parts.size();
    std::vector<int> counts(shared);
    for (const Shard& shard : fracture.shards) ++counts[shard.part];
    for (std::size_t part = 0; part < shared; ++part) {
      const bool own = !context.parts.empty() && context.parts[part].struck;
      pool_of_.push_back(own ? part : shared);
      const DynamicLimits& limits =
          options.part_dynamic.empty() ? options.dynamic : options.part_dynamic[part];
      if (!limits.enabled || counts[part] == 0) continue;
      const int count = own ? counts[part] : static_cast<int>(fracture.shards.size());
      room_[pool_of_[part]] = std::max(0, limits.max_shards - count);
    }
  }

  [[nodiscard]] int& of_part(Index part) { return room_[pool_of_[part]]; }
  [[nodiscard]] bool overdrawn() const { return std::ranges::min(room_) < 0; }
  [[nodiscard]] std::size_t total() const {
    return std::accumulate(room_.begin(), room_.end(), std::size_t{0});
  }

 private:
  std::vector<std::size_t> pool_of_;  ///< Per part.
  std::vector<int> room_;
};

/// Cuts shards where blows land, with the pattern of `[dynamic]`.
class BlowCutter {
 public:
  BlowCutter(Fracture& fracture, const MotionSettings& settings, const CutContext& context)
      : fracture_(&fracture),
        settings_(&settings),
        context_(&context),
        random_(Random(context.seed).fork(0x637574)),
        room_(fracture, settings, context) {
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
    ShardRoom worst = room_;
    const SubjectMaker subjects(*fracture_, model_);
    int level = first_level_;
    for (const Blow& blow : blows) {
      const Index part = fracture_->shards[blow.shard].part;
      if (room_.of_part(part) == 0) continue;
      PlannedCut plan = plan_for(blow, subjects);
      take_warnings(plan, warnings);
      Regions& cells = plan.regions;
      if (cells.items.size() < 2) continue;
      worst.of_part(part) -= 8 * static_cast<int>(cells.items.size());
      level = std::max(level, first_level_ + blow.depth);
      cuts.push_back({blow.shard, std::move(cells), std::max(blow.min_volume, plan.min_volume)});
    }
    if (cuts.empty()) return std::nullopt;

    // Islands, and patterns such as bricks, make more shards than were asked for. So near the
    // limit a cut has to be tried, and taken back if it passes it.
    std::optional<Fracture> before;
    if (worst.overdrawn()) before = *fracture_;
    std::vector<Index> parents = cut_shards(*fracture_, cuts, level);
    ShardRoom left = room_;
    for (std::size_t i = 1; i < parents.size(); ++i) {
      if (parents[i] == parents[i - 1]) --left.of_part(fracture_->shards[i].part);
    }
    if (!before || !left.overdrawn()) {
      room_ = std::move(left);
      return parents;
    }
    *fracture_ = std::move(*before);
    return std::nullopt;
  }

  PlannedCut plan_for(const Blow& blow, const SubjectMaker& subjects) {
    const Shard& shard = fracture_->shards[blow.shard];
    const SimulationOptions& options = settings_->options;
    const bool has_parts = !context_->parts.empty();
    FractureLevel level = has_parts ? context_->parts[shard.part].struck.value_or(settings_->struck)
                                    : settings_->struck;
    level.pattern.shards = std::clamp(room_.of_part(shard.part) + 1, 2, std::max(2, blow.pieces));
    const int most = (has_parts ? options.part_dynamic[shard.part] : options.dynamic).max_shards;
    CutSubject subject = subjects.subject_of(shard, level.pattern, false);
    subject.is_shard = true;
    subject.noise_share = std::min(1.0, 1.0 * blow.pieces / most);
    subject.impact = Impact{blow.at, blow.direction, blow.radius.value_or(0), blow.force};
    return plan_cut(level, subject, *context_, random_.fork(cuts_++));
  }

  Fracture* fracture_;
  const MotionSettings* settings_;
  const CutContext* context_;
  Random random_;
  ShardRoom room_;
  Box model_;
  int first_level_ = 0;
  std::uint64_t cuts_ = 0;
};

SimulatedBreak simulate_with_chips(const std::shared_ptr<const Fracture>& fracture,
                                   const MotionSettings& settings, const CutContext& context,
                                   const Progress& progress, Warnings& warnings) {
  const SimulationOptions& options = settings.options;
  const bool ends_at_rest = options.until_rest && options.stages.empty();
  const auto bare = std::make_shared<const Fracture>(without_chips(*fracture));
  const Warnings earlier = warnings;
  SimulatedBreak hosts = simulate(bare, settings, context, progress, warnings);

  // A bullet may move nothing but chips, so the rest can be still before it arrives.
  double last_spray = 0;
  for (const Crater& crater :
       ends_at_rest ? find_craters(*fracture, context) : std::vector<Crater>()) {
    const double time = options.projectiles[crater.projectile].time + crater.delay;
    last_spray = std::max(last_spray, time * options.fps / options.time_scale + 3);
  }
  if (const auto frames = static_cast<int>(std::min<double>(last_spray, options.frames));
      frames > hosts.motion.tracks.frame_count) {
    MotionSettings longer = settings;
    longer.options.until_rest = false;
    longer.options.frames = frames;
    warnings = earlier;
    hosts = simulate(bare, longer, context, progress, warnings);
  }

  const bool were_cut = hosts.fracture->shards.size() != bare->shards.size();
  for (int more = std::max(1, options.fps / 4);; more *= 2) {
    SimulatedBreak all = with_chips(hosts, were_cut, fracture, options, context);
    const int spare = options.frames - all.motion.tracks.frame_count;
    if (!ends_at_rest || spare <= 0 || all.motion.stragglers.empty()) return all;
    hold_still(hosts.motion, std::min(more, spare));
  }
}

}  // namespace

std::size_t most_shards(const Fracture& fracture, const MotionSettings& settings,
                        const CutContext& context) {
  return std::min<std::size_t>(
      fracture.shards.size() + ShardRoom(fracture, settings, context).total(), limits::max_shards);
}

SimulatedBreak simulate(std::shared_ptr<const Fracture> fracture, const MotionSettings& settings,
                        const CutContext& context, const Progress& progress, Warnings& warnings) {
  const auto chips =
      static_cast<std::size_t>(std::ranges::count(fracture->shards, true, &Shard::chip));
  if (chips > 0 && chips < fracture->shards.size()) {
    return simulate_with_chips(fracture, settings, context, progress, warnings);
  }
  SimulationOptions options = settings.options;
  if (options.dynamic.enabled && !options.part_dynamic.empty()) {
    // The simulator knows only a limit on all shards together.
    options.dynamic.max_shards = static_cast<int>(most_shards(*fracture, settings, context));
    for (DynamicLimits& limits : options.part_dynamic)
      limits.max_shards = options.dynamic.max_shards;
  }
  const std::size_t shards_before = fracture->shards.size();
  std::optional<BlowCutter> cutter;
  bool was_asked_to_cut = false;  // If not, the simulator says why.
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
      was_asked_to_cut = true;
      simulator.follow_cut(cutter->cut(blows, warnings));
    } else if (progress) {
      progress(static_cast<double>(simulator.frame()) / options.frames);
    }
  }
  if (was_asked_to_cut && fracture->shards.size() == shards_before) {
    warnings.emplace_back(
        "[dynamic] cut nothing: its pattern divided none of the shards that were hit into pieces "
        "that min_size and max_shards allow");
  } else if (was_asked_to_cut && options.seed) {
    warnings.emplace_back(
        "[dynamic] cuts where the motion leads, so each simulation.seed needs its own mesh");
  }
  return {fracture, simulator.finish()};
}

}  // namespace shatter
