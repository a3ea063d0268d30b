#include "physics/forces/hold.h"

#include <fmt/core.h>

#include <algorithm>

namespace shatter {
namespace {

/// A shard that keeps less of its seat tips off it. Over a hole, what stays leans in like an arch.
constexpr double least_seat = 0.5;

// As shares of a typical shard's size.
constexpr double touching_distance = 0.02;

// As shares of that, or of a larger shard's own.
constexpr double gone_drop = 0.25;     ///< A shard that has sunk less still seems to support,
constexpr double gone_distance = 0.5;  ///< unless it has moved this far in all.

/// The area of a bond, seen from above; below 0 if `shard` is the lower of the two.
double seat_area(const Bond& bond, Index shard, const Vec3& up) {
  return bond.area * dot(bond.normal, shard == bond.shards[1] ? up : -up);
}

}  // namespace

Hold::Hold(World& world, const Chunks& chunks, const SimulationOptions& options,
           const ModelFacts& model)
    : world_(&world),
      chunks_(&chunks),
      options_(&options.hold),
      model_(model),
      up_(normalized(-options.gravity)) {
  if (options_->enabled) survey();
}

bool Hold::is_held(Index shard) const {
  return world_->body(chunks_->body_of(shard)).state == BodyState::held;
}

double Hold::way_to(const Vec3& point) const {
  if (options_->at) return distance(point, *options_->at);
  const std::vector<Vec3>& path = options_->path;
  if (path.empty()) return dot(point, normalized(options_->axis.value_or(Vec3{}), {}));
  // The release runs along the path, and spreads from it at the same speed.
  double way = infinity, nearest = infinity, travelled = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec3 along = normalized(path[i] - path[i - 1]);
    const double span = distance(path[i], path[i - 1]);
    const double reach = std::clamp(dot(point - path[i - 1], along), 0.0, span);
    const double away = distance(point, path[i - 1] + along * reach);
    if (away < nearest) way = travelled + reach + away;
    nearest = std::min(nearest, away);
    travelled += span;
  }
  return nearest <= options_->radius.value_or(infinity) ? way : infinity;
}

bool Hold::is_root(Index shard) const {
  std::vector<Vec3> feet;
  std::ranges::copy_if(chunks_->outline_of(shard), std::back_inserter(feet),
                       [&](const Vec3& at) { return dot(at - chunks_->pivot_of(shard), up_) < 0; });
  return chunks_->graph().is_anchored(shard) ||
         world_->stands_on_scenery(feet, up_, touching_distance * model_.typical.size);
}

/// Returns whether a collider has moved away from under any shard, or an anchor has let go of one.
bool Hold::renew_roots() {
  bool any = false;
  for (Index shard = 0; shard < footings_.size(); ++shard) {
    if (!footings_[shard].is_root || is_root(shard)) continue;
    footings_[shard].is_root = false;
    any = true;
  }
  return any;
}

void Hold::survey() {
  const BondGraph& graph = chunks_->graph();
  footings_.assign(chunks_->shard_count(), {});
  // A sweep starts at the first shard in its way. With no key, every shard is that one.
  double start = options_->at || !options_->path.empty() ? 0 : infinity;
  for (Index shard = 0; shard < footings_.size(); ++shard) {
    Footing& footing = footings_[shard];
    footing.way = way_to(chunks_->pivot_of(shard));
    start = std::min(start, footing.way);
    for (const Index bond : graph.bonds_of(shard)) {
      footing.seat += std::max(0.0, seat_area(graph.fracture().bonds[bond], shard, up_));
    }
    footing.is_root = is_root(shard);
  }
  const std::vector<char> has_root = rooted(std::vector<char>(footings_.size(), 1));
  for (Index shard = 0; shard < footings_.size(); ++shard) {
    footings_[shard].way -= start;
    footings_[shard].had_root = has_root[shard] != 0;
  }
}

std::vector<char> Hold::rooted(const std::vector<char>& present) const {
  const BondGraph& graph = chunks_->graph();
  std::vector<char> reached(footings_.size());
  std::vector<Index> open;
  const auto reach = [&](Index shard) {
    if (present[shard] != 0 && std::exchange(reached[shard], 1) == 0) open.push_back(shard);
  };
  for (Index shard = 0; shard < footings_.size(); ++shard) {
    if (footings_[shard].is_root) reach(shard);
  }
  while (!open.empty()) {
    const Index shard = open.back();
    open.pop_back();
    for (const Index bond : graph.bonds_of(shard)) reach(graph.links()[bond].other(shard));
  }
  return reached;
}

/// The held shards that fall when only those that are `present` are in their places.
std::vector<Index> Hold::unsupported(std::vector<char> present, bool by_seats) const {
  const BondGraph& graph = chunks_->graph();
  std::vector<Index> fallen, open;
  for (Index shard = 0; by_seats && shard < footings_.size(); ++shard) open.push_back(shard);
  while (!open.empty()) {
    const Index shard = open.back();
    open.pop_back();
    if (present[shard] == 0 || footings_[shard].is_root || !is_held(shard)) continue;
    if (!graph.is_loose(shard)) continue;
    double seat = 0;
    for (const Index bond : graph.bonds_of(shard)) {
      if (present[graph.links()[bond].other(shard)] == 0) continue;
      seat += std::max(0.0, seat_area(graph.fracture().bonds[bond], shard, up_));
    }
    if (seat >= least_seat * footings_[shard].seat) continue;
    present[shard] = 0;
    fallen.push_back(shard);
    for (const Index bond : graph.bonds_of(shard)) open.push_back(graph.links()[bond].other(shard));
  }
  const std::vector<char> has_root = rooted(present);
  for (Index shard = 0; shard < footings_.size(); ++shard) {
    if (present[shard] != 0 && has_root[shard] == 0 && footings_[shard].had_root &&
        is_held(shard)) {
      fallen.push_back(shard);
    }
  }
  return fallen;
}

void Hold::release() {
  if (!options_->enabled) return;
  if (footings_.size() != chunks_->shard_count()) survey();
  const double elapsed = world_->time() - options_->time.value_or(0);
  const bool releases = options_->time || options_->at || options_->axis || !options_->path.empty();
  if (releases && elapsed >= -same_time) {
    const double front = std::max(0.0, elapsed * options_->speed.value_or(model_.bounds.size()));
    for (Index shard = 0; shard < footings_.size(); ++shard) {
      if (footings_[shard].way <= front && is_held(shard)) world_->wake(chunks_->body_of(shard));
    }
  }
  if (!options_->drop_unsupported) return;

  std::vector<char> present(footings_.size());
  for (Index shard = 0; shard < present.size(); ++shard) {
    present[shard] = is_held(shard) || !world_->body(chunks_->body_of(shard)).yields() ? 1 : 0;
  }
  const auto count = static_cast<std::size_t>(std::ranges::count(present, 1));
  const bool lost_root = any_is_driven(world_->bodies()) && renew_roots();
  if (std::exchange(held_count_, count) == count && !lost_root) return;
  for (const Index shard : unsupported(present, true)) world_->wake(chunks_->body_of(shard));
}

void Hold::report(Warnings& warnings) {
  if (!options_->enabled || options_->drop_unsupported || world_->settings().gravity == Vec3{}) {
    return;
  }
  if (footings_.size() != chunks_->shard_count()) survey();
  renew_roots();
  std::vector<char> present(footings_.size());
  std::size_t held = 0;
  for (Index shard = 0; shard < present.size(); ++shard) {
    const double size = std::max(model_.typical.size,
                                 std::cbrt(chunks_->graph().fracture().shards[shard].mass.volume));
    const Vec3 moved = (chunks_->position_of(shard) - chunks_->pivot_of(shard)) / size;
    present[shard] = length(moved) < gone_distance && -dot(moved, up_) < gone_drop ? 1 : 0;
    held += is_held(shard) ? 1 : 0;
  }
  // A few shards over a hole are what a hold is for. Most of the model on a splinter is not.
  const std::size_t tipping = unsupported(present, true).size();
  const std::size_t hanging = 2 * tipping > held ? tipping : unsupported(present, false).size();
  if (hanging == 0) return;
  warnings.push_back(
      fmt::format("{} held shard{} lost what {} stood on, and hang{} in the air; set "
                  "hold.drop_unsupported = true to let {} fall",
                  hanging, hanging == 1 ? " has" : "s have", hanging == 1 ? "it" : "they",
                  hanging == 1 ? "s" : "", hanging == 1 ? "it" : "them"));
}

}  // namespace shatter
