#include "cut/plane/workpiece.h"

#include "cut/unfold.h"

namespace shatter {
namespace {

/// A fan over more corners would be all slivers.
constexpr std::size_t most_in_fan = 12;

/// Nearly every face is one small loop that its first corner sees all of, and needs no projection.
bool fan_if_simple(std::span<const Vec3> positions, std::span<const Edge> edges,
                   std::vector<Triangle>& triangles) {
  const std::size_t count = edges.size();
  if (count > most_in_fan) return false;
  thread_local std::vector<Index> thread_next;
  if (thread_next.size() < positions.size()) thread_next.resize(2 * positions.size());
  Index* const next = thread_next.data();
  for (const Edge& edge : edges) next[edge.from] = edge.to;

  const Index hub = edges[0].from;
  std::array<Index, most_in_fan> rim;
  std::array<std::array<double, 3>, most_in_fan> areas;
  rim[0] = next[hub];
  Vec3 spoke = positions[rim[0]] - positions[hub];
  Vec3 whole;
  double reach = length_squared(spoke);
  for (std::size_t i = 1; i + 1 < count; ++i) {
    rim[i] = next[rim[i - 1]];
    const Vec3 onward = positions[rim[i]] - positions[hub];
    const Vec3 area = cross(spoke, onward);
    areas[i] = {area.x, area.y, area.z};
    whole += area;
    spoke = onward;
    reach = std::max(reach, length_squared(onward));
  }
  // A shorter loop has passed the hub already, which left a triangle with no area.
  if (next[rim[count - 2]] != hub) return false;
  const double least = 1e-8 * reach * length(whole);
  for (std::size_t i = 1; i + 1 < count; ++i) {
    if (!(dot({areas[i][0], areas[i][1], areas[i][2]}, whole) > least)) return false;
  }
  for (std::size_t i = 1; i + 1 < count; ++i) triangles.push_back({hub, rim[i - 1], rim[i]});
  return true;
}

}  // namespace

void fill_face(std::span<const Vec3> positions, std::span<const Edge> edges,
               std::vector<Triangle>& triangles) {
  if (edges.size() == 3) return triangles.push_back(triangle_of(edges));
  if (fan_if_simple(positions, edges, triangles)) return;
  const std::size_t first = triangles.size();
  const Vec3 normal = facing_of(positions, edges);
  triangulate(positions, edges, normal, triangles);
  unfold(positions, edges, normal, triangles, first);
}

}  // namespace shatter
