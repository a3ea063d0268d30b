#include "repair/fill.h"

#include <algorithm>
#include <map>

#include "base/cancellation.h"
#include "geometry/box.h"
#include "geometry/mesh_edits.h"
#include "geometry/polygon/triangulate.h"
#include "repair/orient.h"

namespace shatter {
namespace {

/// The search for the least area takes time for the cube of a hole's corners.
constexpr std::size_t max_searched_corners = 150;

/// Chains the rim, walked backwards, into loops of sides that pass no position twice.
Groups rim_loops(const Surface& surface, const std::vector<Index>& rim) {
  std::multimap<Index, Index> unused;  // By head.
  for (const Index side : rim) unused.emplace(head_of(surface, side), side);
  Groups loops;
  std::vector<Index> path;
  std::map<Index, std::size_t> step_at;
  while (!unused.empty()) {
    // As many sides arrive at a position as leave it, so a path can always go on.
    const auto next =
        path.empty() ? unused.begin() : unused.lower_bound(tail_of(surface, path.back()));
    step_at[next->first] = path.size();
    path.push_back(next->second);
    unused.erase(next);
    const auto met = step_at.find(tail_of(surface, path.back()));
    if (met == step_at.end()) continue;
    const std::size_t start = met->second;
    loops.emplace_back(path.begin() + static_cast<std::ptrdiff_t>(start), path.end());
    for (const Index side : loops.back()) step_at.erase(head_of(surface, side));
    path.resize(start);
  }
  return loops;
}

/// How far a loop strays from its plane, over its width.
double warp_of(std::span<const Vec3> positions, std::span<const Index> loop) {
  const Vec3& origin = positions[loop[0]];
  Vec3 area;
  for (std::size_t k = 2; k < loop.size(); ++k) {
    area += double_area_vector(origin, positions[loop[k - 1]], positions[loop[k]]);
  }
  if (area == Vec3{}) return infinity;
  double low = 0;
  double high = 0;
  for (const Index corner : loop) {
    const double height = dot(positions[corner] - origin, normalized(area));
    low = std::min(low, height);
    high = std::max(high, height);
  }
  return (high - low) / std::sqrt(length(area) / 2);
}

/// The triangulation of least area, which lies near the soap film that the loop would hold
/// (Barequet and Sharir, "Filling gaps in the boundary of a polyhedron").
void span_least_area(std::span<const Vec3> positions, std::span<const Index> loop,
                     std::vector<Triangle>& triangles) {
  throw_if_cancelled();
  const std::size_t n = loop.size();
  std::vector<double> cost(n * n);
  std::vector<std::size_t> middle(n * n);
  for (std::size_t gap = 2; gap < n; ++gap) {
    for (std::size_t i = 0, j = gap; j < n; ++i, ++j) {
      const Vec3& a = positions[loop[i]];
      const Vec3& c = positions[loop[j]];
      cost[i * n + j] = infinity;
      for (std::size_t m = i + 1; m < j; ++m) {
        const double area = length(double_area_vector(a, positions[loop[m]], c));
        // A triangle along a straight stretch of the rim is free, but useless.
        const double own = area > 1e-6 * length_squared(c - a) ? area : length_squared(c - a);
        const double total = cost[i * n + m] + cost[m * n + j] + own;
        if (total >= cost[i * n + j]) continue;
        cost[i * n + j] = total;
        middle[i * n + j] = m;
      }
      cost[i * n + j] += 1e-3 * length_squared(c - a);  // Among equals, prefer short edges.
    }
  }
  std::vector<std::pair<std::size_t, std::size_t>> spans{{0, n - 1}};
  while (!spans.empty()) {
    const auto [i, j] = spans.back();
    spans.pop_back();
    if (j - i < 2) continue;
    const std::size_t m = middle[i * n + j];
    triangles.push_back({loop[i], loop[m], loop[j]});
    spans.emplace_back(i, m);
    spans.emplace_back(m, j);
  }
}

/// A long loop is spanned through evenly spaced corners, and then between each pair of those.
void span_warped_loop(std::span<const Vec3> positions, std::span<const Index> loop,
                      std::vector<Triangle>& triangles) {
  if (loop.size() <= max_searched_corners) return span_least_area(positions, loop, triangles);
  std::vector<Index> coarse;
  const auto corner = [&](std::size_t k) {
    return k * (loop.size() - 1) / (max_searched_corners - 1);
  };
  for (std::size_t k = 0; k < max_searched_corners; ++k) {
    coarse.push_back(loop[corner(k)]);
    if (k == 0) continue;
    span_warped_loop(positions, loop.subspan(corner(k - 1), corner(k) - corner(k - 1) + 1),
                     triangles);
  }
  span_least_area(positions, coarse, triangles);
}

}  // namespace

Caps caps_of(const Surface& surface, std::span<const Index> shell) {
  Caps caps;
  for (const std::vector<Index>& sides : rim_loops(surface, unpaired_sides(surface, shell))) {
    std::vector<Index> loop;
    std::map<Index, Index> neighbour_at;
    for (const Index side : sides) {
      loop.push_back(head_of(surface, side));
      neighbour_at[loop.back()] = side / 3;
    }
    const double warp = warp_of(surface.positions, loop);
    if (warp < 1e-3) {
      triangulate_loop(surface.positions, loop, caps.triangles);
    } else {
      span_warped_loop(surface.positions, loop, caps.triangles);
    }
    while (caps.neighbours.size() < caps.triangles.size()) {
      caps.neighbours.push_back(neighbour_at[caps.triangles[caps.neighbours.size()][0]]);
    }
    caps.flat &= warp < 0.02;
    ++caps.hole_count;
  }
  return caps;
}

bool encloses_body(const Surface& surface, std::span<const Index> shell, const Caps& caps,
                   double thickness) {
  double skin_area = 0;
  for (const Index t : shell) skin_area += length(surface.area_vector(t));
  const Vec3 origin = surface.corners(shell[0])[0];
  double volume = shell_volume(surface, shell);
  double cap_area = 0;
  for (const auto& [a, b, c] : caps.triangles) {
    const std::vector<Vec3>& at = surface.positions;
    const Vec3 doubled = double_area_vector(at[a], at[b], at[c]);
    cap_area += length(doubled) / 2;
    volume += dot(at[a] - origin, doubled) / 6;
  }
  volume = std::abs(volume);
  if (volume <= 1e-9 * skin_area * std::sqrt(skin_area)) return false;
  if (cap_area <= 0.4 * skin_area) return true;
  // Wide openings: a tile with no underside, or something as deep as a dome.
  if (caps.flat && cap_area <= skin_area && volume > 0.5 * thickness * cap_area) return true;
  return cap_area <= 0.8 * skin_area && volume > 0.1 * cap_area * std::sqrt(cap_area);
}

void add_caps(Mesh& mesh, std::vector<Index>& shell, const Caps& caps) {
  const std::size_t normal_count = mesh.normals.size();
  for (std::size_t i = 0; i < caps.triangles.size(); ++i) {
    shell.push_back(count_of(mesh.surface.triangles));
    add_triangle_like(mesh, caps.triangles[i], mesh, caps.neighbours[i]);
  }
  std::fill(mesh.normals.begin() + static_cast<std::ptrdiff_t>(normal_count), mesh.normals.end(),
            Vec3f{});
}

}  // namespace shatter
