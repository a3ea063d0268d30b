#include "repair/repeated_quads.h"

#include <algorithm>

#include "geometry/box.h"
#include "geometry/disjoint_sets.h"
#include "geometry/mesh_edits.h"
#include "repair/drop.h"

namespace shatter {
namespace {

/// The cosine of the sharpest fold that a quad may have: 37 degrees.
constexpr double sharpest_fold = 0.8;

/// Of a quad's size: the warp that rounding in a file can give it.
constexpr double rounding_warp = 1e-4;

/// Of the size of a chain of tetrahedra. If one is thinner, they are the quads of a twisted sheet.
constexpr double thinnest_in_chain = 0.02;

constexpr Index previous_side(Index side) { return next_side(next_side(side)); }

/// Four triangles on four corners, in two pairs that are both nearly flat.
struct QuadTwice {
  std::array<Index, 2> first{}, second{};  ///< Triangles.
  std::array<Index, 4> rim{};              ///< Edges.
  bool is_two_sided = false;               ///< Or else both pairs face the same way.
  double thickness = 0;                    ///< Between the diagonals; below 0 if it faces inward.
  Box bounds;
};

/// The side that is opposite `apex` in a triangle on the edge of `side`, or no_index.
Index side_with_apex(const Surface& surface, const Edges& edges, Index side, Index apex) {
  const auto sides = edges.sides(edges.edge_of(side));
  for (const Index other : sides.first(std::min(sides.size(), most_pages))) {
    if (apex_of(surface, other) == apex) return other;
  }
  return no_index;
}

std::vector<QuadTwice> find_quads(const Surface& surface, const Edges& edges) {
  std::vector<QuadTwice> quads;
  std::vector<bool> taken(surface.triangles.size());
  const auto normal = [&](Index t) { return normalized(surface.area_vector(t)); };
  for (Index side = 0; side < 3 * surface.triangles.size(); ++side) {
    const Index twin = edges.twin(side);
    if (twin == no_index || twin < side) continue;
    const Index near = apex_of(surface, side), far = apex_of(surface, twin);
    const Index left = side_with_apex(surface, edges, next_side(side), far);
    if (left == no_index || near == far) continue;
    const Index diagonal = head_of(surface, left) == near ? next_side(left) : previous_side(left);
    const Index right = edges.twin(diagonal);
    if (right == no_index || apex_of(surface, right) != tail_of(surface, side)) continue;

    const std::array triangles{side / 3, twin / 3, left / 3, right / 3};
    const auto [a, b, c, d] = triangles;
    if (std::ranges::any_of(triangles, [&](Index t) { return taken[t]; }) ||
        !(dot(normal(a), normal(b)) > sharpest_fold && dot(normal(c), normal(d)) > sharpest_fold)) {
      continue;
    }
    for (const Index t : triangles) taken[t] = true;
    const Vec3& start = surface.positions[tail_of(surface, side)];
    const Vec3 across = cross(surface.positions[head_of(surface, side)] - start,
                              surface.positions[near] - surface.positions[far]);
    Box bounds = bounds_of(surface.corners(a));
    bounds.add(surface.positions[far]);
    quads.push_back({{a, b},
                     {c, d},
                     {edges.edge_of(next_side(side)), edges.edge_of(previous_side(side)),
                      edges.edge_of(next_side(twin)), edges.edge_of(previous_side(twin))},
                     dot(normal(a), normal(c)) < 0,
                     dot(start - surface.positions[near], normalized(across)),
                     bounds});
  }
  return quads;
}

/// Takes out the quads that are solid tetrahedra, alone or joined at their rims.
void leave_out_solids(std::vector<QuadTwice>& quads, const Surface& surface, const Edges& edges) {
  std::vector<bool> has_repeat(edges.count());
  for (const std::vector<Index>& group : repeated_triangles(surface, edges)) {
    for (Index k = 0; k < 3; ++k) has_repeat[edges.edge_of(3 * group[0] + k)] = true;
  }
  DisjointSets chains(quads.size());
  std::vector<Index> quad_at(edges.count(), no_index);
  for (Index q = 0; q < quads.size(); ++q) {
    for (const Index edge : quads[q].rim) {
      if (quad_at[edge] == no_index) quad_at[edge] = q;
      chains.join(quad_at[edge], q);
    }
  }

  std::vector<QuadTwice> others;
  for (const std::vector<Index>& chain : groups_of(chains, quads.size())) {
    Box bounds;
    for (const Index q : chain) bounds.add(quads[q].bounds);
    const double least = (chain.size() == 1 ? rounding_warp : thinnest_in_chain) * bounds.size();
    const double outward = quads[chain[0]].thickness < 0 ? -1 : 1;
    const auto is_solid = [&](Index q) {
      return quads[q].is_two_sided && outward * quads[q].thickness > least &&
             std::ranges::none_of(quads[q].rim, [&](Index edge) { return has_repeat[edge]; });
    };
    if (std::ranges::all_of(chain, is_solid)) continue;
    for (const Index q : chain) others.push_back(quads[q]);
  }
  quads = std::move(others);
}

}  // namespace

bool align_repeated_quads(Mesh& mesh, const Edges& edges) {
  std::vector<QuadTwice> quads = find_quads(mesh.surface, edges);
  if (!quads.empty()) leave_out_solids(quads, mesh.surface, edges);
  if (quads.empty()) return false;

  std::vector<bool> goes(mesh.surface.triangles.size() + 2 * quads.size());
  for (const QuadTwice& quad : quads) {
    for (const Index t : quad.second) goes[t] = true;
    for (const Index t : quad.first) {
      const auto [a, b, c] = mesh.surface.triangles[t];
      add_triangle_like(mesh, quad.is_two_sided ? Triangle{a, c, b} : Triangle{a, b, c}, mesh, t);
    }
  }
  std::vector<Index> kept;
  for (Index t = 0; t < goes.size(); ++t) {
    if (!goes[t]) kept.push_back(t);
  }
  keep_triangles(mesh, kept);
  return true;
}

}  // namespace shatter
