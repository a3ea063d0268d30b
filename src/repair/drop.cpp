#include "repair/drop.h"

#include <algorithm>
#include <map>

#include "geometry/disjoint_sets.h"
#include "geometry/mesh_edits.h"

namespace shatter {
namespace {

template <typename Condition>
std::size_t drop_where(Mesh& mesh, Condition goes) {
  const Index count = count_of(mesh.surface.triangles);
  Index first = 0;
  while (first < count && !goes(first)) ++first;
  if (first == count) return 0;
  std::vector<Index> kept;
  for (Index t = 0; t < count; ++t) {
    if (t < first || !goes(t)) kept.push_back(t);
  }
  keep_triangles(mesh, kept);
  return count - kept.size();
}

/// 1 or -1: which way round a triangle lists its corners.
int turn_of(const Surface& surface, Index triangle) {
  const Index side = 3 * triangle;
  return direction_of(surface, side) + direction_of(surface, side + 1) +
         direction_of(surface, side + 2);
}

/// Whether a connected patch of triangles that each appear an even number of times is shared by
/// two closed parts: keeping one copy would open more edges than it closed.
bool is_shared_by_parts(const Groups& repeats, std::span<const Index> patch, const Edges& edges) {
  std::map<Index, std::size_t> patch_sides;  // By edge, for one copy.
  for (const Index group : patch) {
    for (Index k = 0; k < 3; ++k) {
      const Index edge = edges.edge_of(3 * repeats[group][0] + k);
      if (edges.sides(edge).size() == repeats[group].size()) return false;  // A sheet's border.
      ++patch_sides[edge];
    }
  }
  int opened = 0;
  for (const auto& [edge, count] : patch_sides) {
    if (count % 2 == 1) opened += edges.is_open(edge) ? -1 : 1;
  }
  return opened > 0;
}

/// Whether two triangles on an edge, other than the repeated ones, lie on each other.
bool has_fold(const Surface& surface, std::span<const Index> sides,
              const std::vector<bool>& is_repeated) {
  constexpr double same_way = 0.999;  // A cosine. It allows for the rounding of slivers.
  const Vec3& start = surface.positions[tail_of(surface, sides[0])];
  const Vec3 along = surface.positions[head_of(surface, sides[0])] - start;
  std::vector<Vec3> ways;
  for (const Index side : sides) {
    if (is_repeated[side / 3] || is_collapsed(surface, side / 3)) continue;
    if (ways.size() == most_pages) return true;
    const Vec3 way = normalized(cross(along, surface.positions[apex_of(surface, side)] - start));
    if (std::ranges::any_of(ways, [&](const Vec3& other) { return dot(way, other) > same_way; })) {
      return true;
    }
    ways.push_back(way);
  }
  return false;
}

/// Whether two parts touch along a wall that they split into different triangles. If the other
/// walls went, that one would be a flat shell of its own, and be taken for a two-sided sheet.
bool has_unmatched_wall(const Surface& surface, const Groups& repeats, const Edges& edges) {
  std::vector<bool> is_repeated(surface.triangles.size());
  for (const std::vector<Index>& group : repeats) {
    for (const Index t : group) is_repeated[t] = true;
  }
  for (Index edge = 0; edge < edges.count(); ++edge) {
    const auto sides = edges.sides(edge);
    if (sides.size() >= 4 && has_fold(surface, sides, is_repeated)) return true;
  }
  return false;
}

}  // namespace

bool is_collapsed(const Surface& surface, Index triangle) {
  const auto [a, b, c] = surface.corners(triangle);
  const double longest =
      std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)});
  return length(double_area_vector(a, b, c)) <= 1e-7 * longest;
}

bool has_area(const Surface& surface) {
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    if (!is_collapsed(surface, t)) return true;
  }
  return false;
}

Groups repeated_triangles(const Surface& surface, const Edges& edges) {
  Groups repeats;
  std::vector<std::pair<Index, Index>> by_apex;
  for (Index edge = 0; edge < edges.count(); ++edge) {
    const auto sides = edges.sides(edge);
    if (sides.size() == 1 ||
        (sides.size() == 2 && apex_of(surface, sides[0]) != apex_of(surface, sides[1]))) {
      continue;
    }
    // Each triangle is met once: at the edge between its two lowest positions.
    by_apex.clear();
    for (const Index side : sides) {
      const Index apex = apex_of(surface, side);
      if (apex > tail_of(surface, side) && apex > head_of(surface, side)) {
        by_apex.emplace_back(apex, side / 3);
      }
    }
    std::sort(by_apex.begin(), by_apex.end());
    for (std::size_t i = 1; i < by_apex.size(); ++i) {
      if (by_apex[i].first != by_apex[i - 1].first) continue;
      if (i == 1 || by_apex[i].first != by_apex[i - 2].first)
        repeats.push_back({by_apex[i - 1].second});
      repeats.back().push_back(by_apex[i].second);
    }
  }
  return repeats;
}

std::size_t drop_pinched(Mesh& mesh) {
  return drop_where(mesh, [&](Index t) { return is_pinched(mesh.surface.triangles[t]); });
}

std::size_t drop_loose_collapsed(Mesh& mesh, const Edges& edges) {
  if (edges.open_count() == 0) return 0;
  return drop_where(mesh, [&](Index t) {
    const auto open = [&](Index k) { return edges.is_open(edges.edge_of(3 * t + k)); };
    return (open(0) || open(1) || open(2)) && is_collapsed(mesh.surface, t);
  });
}

std::size_t drop_repeated(Mesh& mesh, const Edges& edges) {
  const Surface& surface = mesh.surface;
  const Groups repeats = repeated_triangles(surface, edges);
  if (repeats.empty()) return 0;

  DisjointSets patches(repeats.size());
  std::vector<Index> group_at(edges.count(), no_index);
  for (Index group = 0; group < repeats.size(); ++group) {
    for (Index k = 0; k < 3 && repeats[group].size() % 2 == 0; ++k) {
      Index& other = group_at[edges.edge_of(3 * repeats[group][0] + k)];
      if (other == no_index) other = group;
      patches.join(other, group);
    }
  }

  const bool keeps_walls = has_unmatched_wall(surface, repeats, edges);
  std::vector<bool> goes(surface.triangles.size());
  for (const std::vector<Index>& patch : groups_of(patches, repeats.size())) {
    const bool shared =
        repeats[patch[0]].size() % 2 == 0 && is_shared_by_parts(repeats, patch, edges);
    if (shared && keeps_walls) continue;
    for (const Index group : patch) {
      int net_turn = 0;
      for (const Index t : repeats[group]) net_turn += turn_of(surface, t);
      int to_keep = !shared ? 1 : net_turn == 0 ? 0 : 2;
      for (const Index t : repeats[group]) {
        goes[t] = to_keep == 0 || turn_of(surface, t) * net_turn < 0;
        if (!goes[t]) --to_keep;
      }
    }
  }
  return drop_where(mesh, [&](Index t) { return goes[t]; });
}

std::size_t drop_flat_backs(Mesh& mesh, const Groups& shells) {
  const Surface& surface = mesh.surface;
  std::vector<bool> goes(surface.triangles.size());
  for (const std::vector<Index>& shell : shells) {
    const auto has_own_area = [&](Index t) { return !is_collapsed(surface, t); };
    const auto first = std::find_if(shell.begin(), shell.end(), has_own_area);
    if (first == shell.end()) {
      for (const Index t : shell) goes[t] = true;
      continue;
    }
    const Vec3 origin = surface.corners(*first)[0];
    const Vec3 front = normalized(surface.area_vector(*first));
    const auto in_plane = [&](Index t) {
      const auto corners = surface.corners(t);
      return std::all_of(corners.begin(), corners.end(), [&](const Vec3& corner) {
        return std::abs(dot(corner - origin, front)) <= 1e-5 * distance(corner, origin);
      });
    };
    if (!std::all_of(shell.begin(), shell.end(), in_plane)) continue;
    double net_area = 0;
    for (const Index t : shell) net_area += dot(surface.area_vector(t), front);
    if (std::abs(net_area) > 1e-3 * length(surface.area_vector(*first))) continue;
    for (const Index t : shell) goes[t] = dot(surface.area_vector(t), front) <= 0;
  }
  return drop_where(mesh, [&](Index t) { return goes[t]; });
}

}  // namespace shatter
