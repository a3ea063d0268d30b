// How a Breaker chooses the cuts of `[dynamic]`, and follows them.

#include <algorithm>

#include "base/limits.h"
#include "physics/breaking/breaker.h"

namespace shatter {
namespace {

/// The side of a box that holds about as much as a ball of radius 1.
constexpr double side_per_radius = 1.7;

/// A hit this many radii from an earlier crater's centre strikes matter that has been cut before.
constexpr double crater_reach = 1.5;

// A hit's severity is the mass that it could shake loose, over `full_severity` times the mass in
// reach. At 1 it makes all the pieces that the recipe allows.
constexpr double full_severity = 4;
constexpr double least_severity = 0.01;  ///< Less would only chip off a crumb.
constexpr double count_exponent =
    0.75;  ///< Under 1, so that a gentle hit still makes a few pieces.
constexpr double radius_exponent = 0.2;   ///< So a harder hit makes finer pieces, not only more.
constexpr double fewer_per_depth = 2;     ///< Pieces of pieces would soon use up max_shards.
constexpr double mean_over_smallest = 8;  ///< By volume: leaves room for pieces of unequal size.

/// Nothing stops a collider, so it counts as this many times the mass in reach and the threshold.
constexpr double collider_excess = 2;

/// A cut costs what would bring its pieces to this many times the threshold: each has several
/// bonds.
constexpr double cut_cost = 3;

/// Roughly the volume of a shard that lies within `radius` of a point on it.
double volume_in_reach(const Shard& shard, std::optional<double> radius) {
  if (!radius) return shard.mass.volume;
  const Vec3 extent = bounds_of(shard.piece.surface.positions).extent();
  double volume = shard.mass.volume;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (extent[axis] > side_per_radius * *radius)
      volume *= side_per_radius * *radius / extent[axis];
  }
  return volume;
}

}  // namespace

std::optional<Breaker::PlannedCut> Breaker::plan_cut(Hit hit, int room) {
  if (hit.bodies[0] == no_index || chunks_->shards_of(hit.bodies[0]).empty()) return std::nullopt;
  const RigidBody& body = world_->body(hit.bodies[0]);
  const Index index = chunks_->shard_hit(hit);
  const Fracture& fracture = chunks_->graph().fracture();
  const Index part = fracture.shards[index].part;
  if (threshold_of(part) == infinity) return std::nullopt;
  const DynamicLimits& limits = limits_of(part);
  const double density = fracture.substance_of(index).density;
  const Vec3 at = body.to_rest(hit.at);
  int depth = histories_[index].depth;
  for (const Sphere& crater : histories_[index].craters) {
    depth += distance(at, crater.at) < crater_reach * crater.radius ? 1 : 0;
  }
  if (depth >= limits.max_depth) return std::nullopt;

  // The mass that the same hit would shake loose if it were bonded, against the mass in reach.
  const double threshold = threshold_of(part) * std::pow(limits.depth_factor, depth);
  const double volume = volume_in_reach(fracture.shards[index], limits.radius);
  if (hit.mass == 0) {  // A collider against an anchored shard.
    hit.mass = collider_excess * density * volume;
    hit.speed = std::max(hit.speed, collider_excess * threshold);
  }
  const double severity =
      std::min(1.0, hit.mass * (hit.speed / threshold - 1) / (full_severity * density * volume));
  const double share = std::min(1.0, 2.0 * (1 + fewer_per_depth * depth) / limits.shards);
  const double needed = std::max(least_severity, std::pow(share, 1 / count_exponent));
  misses_.note_weak(hit.speed,
                    threshold * (1 + needed * full_severity * density * volume / hit.mass));
  if (!(severity > least_severity)) return std::nullopt;
  if (!chunks_->graph().is_loose(index)) {
    if (severity >= needed) misses_.note_bonded();
    return std::nullopt;
  }

  const double side = limits.min_size.value_or(model_size_ / 100);
  const double smallest = side * side * side;
  const double wanted =
      limits.shards * std::pow(severity, count_exponent) / (1 + fewer_per_depth * depth);
  const double pieces = std::min(
      {wanted, volume / (mean_over_smallest * smallest), room + (limits.radius ? 0.0 : 1.0)});
  if (const double fewest = std::min(2.0, limits.shards * 0.5); pieces < fewest) {
    if (wanted < fewest) return std::nullopt;
    const double fitting = std::cbrt(volume / (mean_over_smallest * fewest));
    if (side > fitting) misses_.note_small(side, fitting);
    if (side <= fitting) misses_.note_full();
    return std::nullopt;
  }
  misses_.note_cut();

  Blow blow{.shard = index,
            .at = at,
            .direction = transposed(body.turn) * hit.normal,
            .force = hit.impulse() * hit.speed / std::cbrt(volume),
            .pieces = std::max(2, static_cast<int>(pieces)),
            .depth = depth,
            .min_volume = smallest};
  if (limits.radius) blow.radius = *limits.radius * std::pow(severity, radius_exponent);
  return PlannedCut{blow, hit, !body.yields()};
}

std::vector<Blow> Breaker::plan_cuts(std::span<const Hit> hits) {
  plan_.clear();
  if (!options_->dynamic.enabled) return {};
  const auto affordable = static_cast<int>(limits::max_poses / options_->frames);
  int room =
      std::min(options_->dynamic.max_shards, affordable) - static_cast<int>(chunks_->shard_count());
  if (room <= 0) misses_.note_full();
  std::vector<Hit> all = world_->presses();
  all.insert(all.end(), hits.begin(), hits.end());
  for (const Hit& both : all) {
    for (const Hit& hit : {both, both.swapped()}) {
      const std::optional<PlannedCut> cut = room > 0 ? plan_cut(hit, room) : std::nullopt;
      const auto same_shard = [&](const PlannedCut& c) { return c.blow.shard == cut->blow.shard; };
      if (!cut || std::ranges::any_of(plan_, same_shard)) continue;
      room -= cut->blow.pieces - 1;
      plan_.push_back(*cut);
    }
  }
  std::ranges::sort(plan_, {}, [](const PlannedCut& cut) { return cut.blow.shard; });
  std::vector<Blow> blows;
  blows.reserve(plan_.size());
  for (const PlannedCut& cut : plan_) blows.push_back(cut.blow);
  return blows;
}

void Breaker::follow_cut(std::span<const Index> parents, int frame) {
  chunks_->follow_cut(parents, frame);
  events_->follow_cut(parents);
  std::vector<History> histories;
  histories.reserve(parents.size());
  for (const Index parent : parents) histories.push_back(histories_[parent]);
  histories_ = std::move(histories);

  for (const PlannedCut& cut : plan_) {
    const auto [first, end] = std::equal_range(parents.begin(), parents.end(), cut.blow.shard);
    const auto begin = static_cast<Index>(first - parents.begin());
    const auto count = static_cast<Index>(end - first);
    double whole = 0;
    for (Index shard = begin; shard < begin + count; ++shard)
      whole += chunks_->graph().mass_of(shard);

    std::vector<Index> pieces;
    double freed = 0;
    for (Index shard = begin; shard < begin + count; ++shard) {
      const double mass = chunks_->graph().mass_of(shard);
      if (cut.blow.radius && mass > whole / 2) {
        histories_[shard].craters.push_back({cut.blow.at, *cut.blow.radius});
        continue;
      }
      histories_[shard] = {cut.blow.depth + 1, {}};
      pieces.push_back(shard);
      freed += mass;
    }
    if (count < 2) continue;
    const double threshold = threshold_of(chunks_->graph().fracture().shards[begin].part);
    const double impulse = std::min(cut_cost * freed * threshold, cut.hit.impulse());
    events_->add({EventType::fracture, world_->time(), cut.hit.at, impulse, cut.hit.speed, pieces});
    scatter(cut.hit, pieces, carried_share * impulse, cut.was_fixed);
  }
}

}  // namespace shatter
