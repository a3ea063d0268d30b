#include <algorithm>
#include <map>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"
#include "geometry/measure.h"
#include "geometry/mesh_edits.h"
#include "geometry/search/surface_index.h"
#include "geometry/shapes.h"
#include "repair/drop.h"
#include "repair/repair.h"
#include "repair/weld.h"

namespace shatter {
namespace {

Groups by_object(const Mesh& mesh, std::span<const Index> triangles) {
  Groups groups(mesh.objects.size());
  for (const Index t : triangles) groups[mesh.object(t)].push_back(t);
  std::erase_if(groups, [](const std::vector<Index>& group) { return group.empty(); });
  return groups;
}

/// By the joint that weighs most on each triangle's first corner.
Groups by_joint(const Mesh& mesh, std::span<const Index> triangles) {
  std::map<std::pair<Index, Index>, std::vector<Index>> by_object_and_joint;
  for (const Index t : triangles) {
    const auto& [joints, weights] = mesh.skin[mesh.surface.triangles[t][0]];
    const Index joint = joints[std::ranges::max_element(weights) - weights.begin()];
    by_object_and_joint[{mesh.object(t), joint}].push_back(t);
  }
  Groups groups;
  for (auto& [key, group] : by_object_and_joint) groups.push_back(std::move(group));
  return groups;
}

/// Adds each connected part of `triangles` to `closed` or to `open`.
void sort_connected(const Mesh& mesh, std::span<const Index> triangles, bool weld, Groups& closed,
                    Groups& open) {
  Mesh picked = part_of(mesh, triangles);
  if (weld) weld_equal(picked.surface);
  for (std::vector<Index>& part : connected_parts(picked.surface)) {
    Groups& kind = is_closed(part_of(picked, part).surface) ? closed : open;
    for (Index& t : part) t = triangles[t];
    kind.push_back(std::move(part));
  }
}

std::vector<Index> take_all(Groups& groups) {
  std::vector<Index> all;
  for (const std::vector<Index>& group : groups) all.insert(all.end(), group.begin(), group.end());
  std::sort(all.begin(), all.end());
  groups.clear();
  return all;
}

/// Moves each part that faces inward into the smallest part around it.
void join_cavities(const Mesh& mesh, Groups& parts) {
  std::vector<Surface> surfaces;
  std::vector<double> volumes;
  std::vector<Box> boxes;
  for (const std::vector<Index>& part : parts) {
    const Surface& surface = surfaces.emplace_back(part_of(mesh, part).surface);
    volumes.push_back(volume_of(surface));
    boxes.push_back(bounds_of(surface.positions));
  }
  const double outward = std::accumulate(volumes.begin(), volumes.end(), 0.0) < 0 ? -1 : 1;
  const Bvh bvh(boxes);
  std::vector<std::optional<SurfaceIndex>> indices(parts.size());
  for (Index inner = 0; inner < parts.size(); ++inner) {
    if (volumes[inner] * outward >= 0) continue;
    Index host = no_index;
    bvh.near(boxes[inner], [&](Index other) {
      const double volume = volumes[other] * outward;
      if (volume <= std::abs(volumes[inner]) || !boxes[other].contains(boxes[inner].min) ||
          !boxes[other].contains(boxes[inner].max) ||
          (host != no_index && volume >= volumes[host] * outward)) {
        return;
      }
      if (!indices[other]) {
        if (outward < 0) flip(surfaces[other]);
        indices[other].emplace(surfaces[other]);
      }
      if (indices[other]->contains(surfaces[inner].positions[0])) host = other;
    });
    if (host == no_index) continue;
    parts[host].insert(parts[host].end(), parts[inner].begin(), parts[inner].end());
    parts[inner].clear();
  }
  std::erase_if(parts, [](const std::vector<Index>& part) { return part.empty(); });
}

/// Parts that touch have equal positions, so each weld is tried only on what is still open.
Groups by_connection(const Mesh& mesh, std::span<const Index> triangles) {
  Groups parts;
  Groups open;
  sort_connected(mesh, triangles, false, parts, open);
  if (!mesh.skin.empty()) {
    for (const std::vector<Index>& moved_together : by_joint(mesh, take_all(open))) {
      sort_connected(mesh, moved_together, true, parts, open);
    }
  }
  for (const std::vector<Index>& object : by_object(mesh, take_all(open))) {
    sort_connected(mesh, object, true, parts, open);
  }
  sort_connected(mesh, take_all(open), true, parts, parts);
  std::sort(parts.begin(), parts.end());
  join_cavities(mesh, parts);
  return parts;
}

}  // namespace

std::vector<Solid> repair_parts(const Mesh& mesh, PartsBy parts, const RepairOptions& options,
                                RepairReport& report) {
  std::vector<Index> all(mesh.surface.triangles.size());
  std::iota(all.begin(), all.end(), Index{0});
  const Groups groups = parts == PartsBy::object ? by_object(mesh, all) : by_connection(mesh, all);
  std::vector<Index> group_of;
  return repair_groups(mesh, groups, options, report, group_of);
}

std::vector<Solid> repair_groups(const Mesh& mesh, const Groups& groups,
                                 const RepairOptions& options, RepairReport& report,
                                 std::vector<Index>& group_of) {
  std::vector<Solid> solids(groups.size());
  std::vector<RepairReport> reports(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) {
    Mesh part = part_of(mesh, groups[i]);
    if (!has_area(part.surface)) return;
    solids[i] = repair(std::move(part), options, reports[i]);
  });
  for (const RepairReport& own : reports) {
    for (const RepairAction& action : own) note(report, action);
  }
  group_of.clear();
  for (Index i = 0; i < solids.size(); ++i) {
    if (!solids[i].mesh.surface.triangles.empty()) group_of.push_back(i);
  }
  std::erase_if(solids, [](const Solid& solid) { return solid.mesh.surface.triangles.empty(); });
  if (solids.empty()) fail(ErrorKind::input, "none of its faces has any area");
  solids.front().mesh.materials = mesh.materials;
  solids.front().mesh.objects = mesh.objects;
  return solids;
}

}  // namespace shatter
