#include "cut/islands.h"

#include <algorithm>
#include <optional>

#include "geometry/disjoint_sets.h"
#include "geometry/measure.h"
#include "geometry/search/surface_index.h"
#include "geometry/shapes.h"

namespace shatter {
namespace {

std::vector<Piece> connected_parts(Piece piece) {
  const Surface& surface = piece.surface;
  thread_local DisjointSets sets;
  sets.reset(surface.positions.size());
  std::size_t set_count = surface.positions.size();
  for (const auto& [a, b, c] : surface.triangles) {
    set_count -= sets.join(a, b) ? 1 : 0;
    set_count -= sets.join(a, c) ? 1 : 0;
    if (set_count == 1) break;
  }
  std::vector<Piece> parts;
  if (set_count == 1) {
    parts.push_back(std::move(piece));
    return parts;
  }

  std::vector<Index> part_of_root(surface.positions.size(), no_index);
  std::vector<Index> numbering(surface.positions.size(), no_index);
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    Triangle triangle = surface.triangles[t];
    Index& index = part_of_root[sets.find(triangle[0])];
    if (index == no_index) {
      index = count_of(parts);
      parts.emplace_back();
    }
    Surface& part = parts[index].surface;
    for (Index& corner : triangle) {
      if (numbering[corner] == no_index) {
        numbering[corner] = count_of(part.positions);
        part.positions.push_back(surface.positions[corner]);
      }
      corner = numbering[corner];
    }
    part.triangles.push_back(triangle);
    parts[index].origins.push_back(piece.origins[t]);
  }
  return parts;
}

/// Moves each part that faces inward into the smallest part around it.
void house_cavities(std::vector<Piece>& parts) {
  std::vector<double> volumes;
  std::vector<Box> boxes;
  for (const Piece& part : parts) {
    volumes.push_back(volume_of(part.surface));
    boxes.push_back(bounds_of(part.surface.positions));
  }
  if (std::ranges::min(volumes) >= 0) return;

  const Bvh bvh(boxes);
  std::vector<std::optional<SurfaceIndex>> indexes(parts.size());
  std::vector<Index> hosts(parts.size(), no_index);
  for (Index cavity = 0; cavity < parts.size(); ++cavity) {
    if (volumes[cavity] >= 0) continue;
    const auto [a, b, c] = parts[cavity].surface.corners(0);
    const Vec3 point = (a + b + c) / 3;
    Index& host = hosts[cavity];
    bvh.near({point, point}, [&](Index other) {
      if (volumes[other] <= -volumes[cavity] || !boxes[other].contains(point)) return;
      if (host != no_index && volumes[other] >= volumes[host]) return;
      if (!indexes[other]) indexes[other].emplace(parts[other].surface);
      if (indexes[other]->contains(point)) host = other;
    });
  }
  for (Index cavity = 0; cavity < parts.size(); ++cavity) {
    if (hosts[cavity] == no_index) continue;
    append(parts[hosts[cavity]], parts[cavity]);
    parts[cavity] = {};
  }
  std::erase_if(parts, [](const Piece& part) { return part.origins.empty(); });
}

}  // namespace

std::vector<Piece> split_islands(Piece piece, bool closed) {
  if (piece.origins.empty()) return {};
  std::vector<Piece> parts = connected_parts(std::move(piece));
  if (closed && parts.size() > 1) house_cavities(parts);
  return parts;
}

void append(Piece& whole, const Piece& part) {
  append(whole.surface, part.surface);
  whole.origins.insert(whole.origins.end(), part.origins.begin(), part.origins.end());
}

}  // namespace shatter
