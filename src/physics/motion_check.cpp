#include "physics/motion_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace shatter {
namespace {

/// Of a typical shard's size. In tumbling rubble, less passes unseen.
constexpr double visible_overlap = 0.4;

std::string list_of_shards(const std::set<Index>& shards) {
  constexpr std::size_t most_named = 8;
  std::vector<Index> named(shards.begin(), shards.end());
  named.resize(std::min(named.size(), most_named));
  return fmt::format(
      "shard{} {}{}", shards.size() == 1 ? "" : "s", fmt::join(named, ", "),
      shards.size() > most_named ? fmt::format(" and {} more", shards.size() - most_named) : "");
}

}  // namespace

void MotionCheck::measure(int frame) {
  const double before = deepest_.depth;
  world_->measure_overlap(deepest_);
  if (deepest_.depth > before) {
    overlap_ = {frame};
    for (const Index hull : deepest_.hulls) {
      const Index body = world_->collisions().body_of(hull);
      if (world_->body(body).is_scenery) {
        overlap_.scenery = body;
      } else {
        overlap_.shards.push_back(chunks_->shard_of_hull(hull));
      }
    }
  }

  std::map<std::array<Index, 2>, Fault> losses;
  for (const std::array<Index, 2>& key : world_->passed()) {
    if (const auto known = losses_.find(key); known != losses_.end()) {
      losses.insert(*known);
    } else if (const Index shard = chunks_->shard_of_hull(key[0]); shard != no_index) {
      losses[key] = {frame, {shard}, key[1]};
    }
  }
  losses_ = std::move(losses);
}

void MotionCheck::follow_cut(std::span<const Index> parents) {
  const auto renumber = [&](Fault& fault) {
    for (Index& shard : fault.shards) {
      shard = static_cast<Index>(std::ranges::lower_bound(parents, shard) - parents.begin());
    }
  };
  renumber(overlap_);
  for (auto& [key, fault] : losses_) renumber(fault);
}

void MotionCheck::warn_of_overlap(Warnings& warnings) const {
  if (deepest_.depth <= visible_overlap * world_->settings().unit_length) return;
  const std::string shards = list_of_shards({overlap_.shards.begin(), overlap_.shards.end()});
  if (overlap_.scenery == no_index) {
    warnings.push_back(fmt::format(
        "at frame {}, {} are {:.3g} m inside each other; something crushes them, or hits them too "
        "fast for their size",
        overlap_.frame, shards, deepest_.depth));
    return;
  }
  warnings.push_back(fmt::format(
      "at frame {}, {} is {:.3g} m inside {}; it starts there, or is crushed with no way out",
      overlap_.frame, shards, deepest_.depth, props_->name_of(overlap_.scenery)));
}

void MotionCheck::finish(Motion& result, Warnings& warnings) const {
  std::set<Index> lost;
  const Fault* first = nullptr;
  for (const auto& [key, fault] : losses_) {
    lost.insert(fault.shards.front());
    if (first == nullptr || fault.frame < first->frame) first = &fault;
  }
  result.soundness = {deepest_.depth, count_of(lost)};
  warn_of_overlap(warnings);
  if (first == nullptr) return;
  warnings.push_back(
      fmt::format("{} passed through {}, from frame {} on; {}", list_of_shards(lost),
                  props_->name_of(first->scenery), first->frame,
                  world_->settings().stock_bullet
                      ? "raise simulation.substeps, or leave simulation.contacts at \"fast\""
                      : "a collider that moves must leave them a way out"));
}

}  // namespace shatter
