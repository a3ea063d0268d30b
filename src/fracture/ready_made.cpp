#include "fracture/ready_made.h"

#include "base/cancellation.h"
#include "cut/plane/clip.h"
#include "fracture/bonds.h"
#include "geometry/disjoint_sets.h"
#include "geometry/mesh_edits.h"

namespace shatter {
namespace {

std::size_t loose_group_count(const Fracture& fracture) {
  DisjointSets groups(fracture.shards.size());
  std::size_t count = fracture.shards.size();
  for (const Bond& bond : fracture.bonds)
    count -= groups.join(bond.shards[0], bond.shards[1]) ? 1 : 0;
  return count;
}

}  // namespace

void bond_within(Fracture& fracture, double distance) {
  fracture.contact_distance = distance;
  find_bonds(fracture);
}

void bond_at_best_distance(Fracture& fracture, std::span<const double> shares) {
  const double size = bounds_of(fracture.solid->mesh.surface.positions).size();
  double best = 0;
  std::size_t fewest = fracture.shards.size() + 1;
  for (const double share : shares) {
    bond_within(fracture, share * size);
    const std::size_t groups = loose_group_count(fracture);
    if (groups == 1) return;
    if (groups < fewest) {
      fewest = groups;
      best = share * size;
    }
  }
  if (best != fracture.contact_distance) bond_within(fracture, best);
}

Fracture side_by_side(std::vector<Solid> parts) {
  Fracture fracture;
  Solid whole{empty_like(parts.front().mesh)};
  fracture.objects.clear();
  for (Solid& part : parts) {
    throw_if_cancelled();
    const Index first = count_of(whole.mesh.surface.triangles);
    append(whole.mesh, part.mesh);
    whole.shell_thickness = std::max(whole.shell_thickness, part.shell_thickness);

    Shard& shard = fracture.shards.emplace_back();
    shard.object = count_of(fracture.objects);
    fracture.objects.push_back(whole.mesh.objects[part.mesh.object(0)]);
    shard.mass = part.shell_thickness > 0
                     ? shell_mass_properties(part.mesh.surface, part.shell_thickness)
                     : mass_properties(part.mesh.surface);
    shard.piece = as_piece(std::move(part.mesh.surface));
    for (Origin& origin : shard.piece.origins)
      origin = Origin::from_source(first + origin.source());
    part = {};
  }
  fracture.solid = std::make_shared<const Solid>(std::move(whole));
  return fracture;
}

Fracture from_ready_made(std::vector<Solid> parts, std::optional<double> contact_distance) {
  Fracture fracture = side_by_side(std::move(parts));
  if (contact_distance) {
    bond_within(fracture, *contact_distance);
  } else {
    // From the rounding of a mesh file up to a gap that was modelled, such as a mortar joint.
    bond_at_best_distance(fracture, std::array{1e-5, 1e-3, 5e-3});
  }
  return fracture;
}

}  // namespace shatter
