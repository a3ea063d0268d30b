#include "physics/breaking/objects.h"

#include <algorithm>

#include "physics/bullet/principal_axes.h"

namespace shatter {
namespace {

// A pane is brittle, breaks at a small strain, is far thinner than its frame, and is held by its
// edge, unlike a coat.
constexpr double greatest_pane_strain = 1.5e-4;
constexpr double thickest_pane = 0.25;  ///< Of its frame's thickness.
constexpr double widest_edge = 0.5;     ///< Of its face's area.

/// A pane fails once this share of its edge has left it.
constexpr double racked_share = 0.1;

/// Of the speed at which its bonds break: a sudden change of this much snaps a pane across.
constexpr double flinging_speed = 1.5;

}  // namespace

Objects::Objects(const Chunks& chunks) : chunks_(&chunks) {
  const BondGraph& graph = chunks.graph();
  const Fracture& fracture = graph.fracture();
  const Grouped<> shards =
      group_indices(fracture.shards.size(), fracture.objects.size(),
                    [&](Index shard) { return fracture.shards[shard].object; });
  std::vector<double> volumes(shards.group_count());
  for (Index object = 0; object < shards.group_count(); ++object) {
    Vec3 centre;
    for (const Index shard : shards[object]) {
      volumes[object] += fracture.shards[shard].mass.volume;
      centre += chunks.pivot_of(shard) * fracture.shards[shard].mass.volume;
    }
    Mat3 inertia;
    for (const Index shard : shards[object]) {
      const MassProperties& own = fracture.shards[shard].mass;
      inertia =
          inertia + inertia_about(own.inertia, own.volume, own.centre - centre / volumes[object]);
    }
    axes_.push_back(to_matrix(inverse(principal_axes(inertia).rotation)));
    Box box;
    for (const Index shard : shards[object]) {
      for (const Vec3& point : chunks.outline_of(shard)) box.add(axes_.back() * point);
    }
    thicknesses_.push_back(box.extent()[max_axis(-box.extent())]);
    const Vec3 sides = box.extent() / box.size();
    chunkiness_.push_back(std::sqrt(sides.x * sides.y * sides.z));
  }

  for (Index object = 0; object < shards.group_count(); ++object) {
    if (shards[object].size() < 2) continue;
    const Substance& substance = fracture.substance_of(shards[object].front());
    if (substance.ductility > 0 ||
        substance.strength > greatest_pane_strain * substance.youngs_modulus) {
      continue;
    }
    Pane pane{{shards[object].begin(), shards[object].end()}};
    double frame = 0;
    for (const Index shard : pane.shards) {
      for (const Index bond : graph.bonds_of(shard)) {
        const Index other = fracture.shards[graph.links()[bond].other(shard)].object;
        if (other == object || !graph.links()[bond].holds()) continue;
        pane.edge.push_back(bond);
        pane.edge_area += fracture.bonds[bond].area;
        frame += fracture.bonds[bond].area * thicknesses_[other];
      }
    }
    if (thicknesses_[object] * pane.edge_area < thickest_pane * frame &&
        pane.edge_area * thicknesses_[object] < widest_edge * volumes[object]) {
      panes_.push_back(std::move(pane));
    }
  }
}

bool Objects::has_failed(const Pane& pane, const World& world) const {
  const BondGraph& graph = chunks_->graph();
  double racked = 0;
  for (const Index bond : pane.edge) {
    if (!graph.links()[bond].holds()) racked += graph.fracture().bonds[bond].area;
  }
  const Index shard = pane.shards.front();
  const RigidBody& body = world.body(chunks_->body_of(shard));
  const Vec3 jolt =
      body.jolt + cross(body.spin_jolt, chunks_->position_of(shard) - body.pose.position);
  const double speed = flinging_speed * breaking_speed(graph.fracture().substance_of(shard));
  return racked > racked_share * pane.edge_area || (body.moves() && length(jolt) > speed);
}

std::vector<std::vector<Index>> Objects::take_failed_panes(const World& world) {
  std::vector<std::vector<Index>> failed;
  std::erase_if(panes_, [&](Pane& pane) {
    if (!has_failed(pane, world)) return false;
    failed.push_back(std::move(pane.shards));
    return true;
  });
  return failed;
}

}  // namespace shatter
