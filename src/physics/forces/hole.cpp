#include "physics/forces/hole.h"

#include <algorithm>

#include "physics/bullet/principal_axes.h"

namespace shatter {
namespace {

// As shares of the rim's area. A rim that goes round faces every way but along the hole.
constexpr double most_imbalance = 0.3;
constexpr double most_along = 0.2;
constexpr double least_across = 0.2;

/// Of its spread and spin, what a shard keeps. Pieces that fit exactly lock at very little.
constexpr double kept_share = 0.01;

}  // namespace

Hole::Hole(const Chunks& chunks, int frame) : chunks_(&chunks), frame_(frame) {
  const BondGraph& graph = chunks.graph();
  Mat3 facing;
  Vec3 imbalance;
  double area = 0;
  for (Index index = 0; index < graph.links().size(); ++index) {
    const Bond& bond = graph.fracture().bonds[index];
    const auto stands = [&](Index shard) { return chunks.body_of(shard) == chunks.fixed_body(); };
    if (graph.links()[index].broken_at != frame || stands(bond.shards[0]) == stands(bond.shards[1]))
      continue;
    facing = facing + outer_product(bond.normal, bond.normal) * bond.area;
    imbalance += bond.normal * (stands(bond.shards[0]) ? bond.area : -bond.area);
    area += bond.area;
  }
  if (!(length(imbalance) < most_imbalance * area)) return;
  std::array<Vec3, 3> axes = to_matrix(inverse(principal_axes(facing).rotation)).rows;
  const auto share = [&](const Vec3& axis) { return dot(axis, facing * axis) / area; };
  std::ranges::sort(axes, {}, share);
  if (share(axes[0]) < most_along && share(axes[1]) > least_across) axis_ = axes[0];
}

bool Hole::was_freed(Index shard) const {
  const BondGraph& graph = chunks_->graph();
  return std::ranges::any_of(graph.bonds_of(shard),
                             [&](Index bond) { return graph.links()[bond].broken_at == frame_; });
}

Kick Hole::steered(Index shard, const Kick& kick) const {
  if (!axis_ || !was_freed(shard)) return kick;
  const Vec3 out = *axis_ * std::copysign(length(kick.velocity), dot(kick.velocity, *axis_));
  return {lerp(out, kick.velocity, kept_share), kick.spin * kept_share};
}

}  // namespace shatter
