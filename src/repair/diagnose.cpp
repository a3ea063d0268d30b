#include "repair/diagnose.h"

#include <algorithm>

#include "cut/boolean/self_contacts.h"
#include "geometry/disjoint_sets.h"
#include "geometry/mesh_edits.h"
#include "repair/drop.h"
#include "repair/weld.h"

namespace shatter {
namespace {

/// Parts that meet only at a position count as two.
std::size_t count_parts(const Surface& surface, const Edges& edges) {
  DisjointSets sets(surface.triangles.size());
  std::size_t count = surface.triangles.size();
  for (Index side = 0; side < 3 * surface.triangles.size(); ++side) {
    count -= sets.join(side / 3, edges.sides(edges.edge_of(side))[0] / 3) ? 1 : 0;
  }
  return count;
}

/// `given` maps the triangles of `proper` to those of the diagnosis.
void diagnose_edges(const Surface& proper, const Edges& edges, const std::vector<Index>& given,
                    Diagnosis& diagnosis) {
  for (Index side = 0; side < 3 * given.size(); ++side) {
    const auto sides = edges.sides(edges.edge_of(side));
    if (side != sides[0]) continue;
    const Index as_given = 3 * given[side / 3] + side % 3;
    if (sides.size() == 1) {
      diagnosis.open_edges.push_back(as_given);
    } else if (sides.size() > 2) {
      diagnosis.non_manifold_edges.push_back(as_given);
    } else if (tail_of(proper, side) == tail_of(proper, sides[1])) {
      diagnosis.flipped_edges.push_back(as_given);
    }
  }
}

void diagnose_crossings(const Surface& proper, const std::vector<Index>& given,
                        Diagnosis& diagnosis) {
  const SelfContacts contacts = self_contacts(proper);
  std::vector<Index>& triangles = diagnosis.crossing_triangles;
  for (const auto* pairs : {&contacts.crossing, &contacts.overlapping}) {
    for (const auto& [a, b] : *pairs) {
      if (std::ranges::is_permutation(proper.triangles[a], proper.triangles[b])) continue;
      triangles.insert(triangles.end(), {given[a], given[b]});
      ++diagnosis.crossing_count;
    }
  }
  std::sort(triangles.begin(), triangles.end());
  triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
}

}  // namespace

Diagnosis diagnose(const Surface& surface) {
  Mesh welded{.surface = surface};
  weld_equal(welded.surface);
  drop_unused_positions(welded);
  Diagnosis diagnosis{.surface = std::move(welded.surface)};
  diagnosis.bounds = bounds_of(diagnosis.surface.positions);

  Surface proper{diagnosis.surface.positions, {}};
  std::vector<Index> given;
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    if (is_collapsed(surface, t)) diagnosis.collapsed_triangles.push_back(t);
    if (is_pinched(diagnosis.surface.triangles[t])) continue;
    proper.triangles.push_back(diagnosis.surface.triangles[t]);
    given.push_back(t);
  }
  if (given.empty()) return diagnosis;

  const Edges edges(proper);
  diagnosis.closed = edges.unbalanced_count() == 0;
  diagnosis.part_count = count_parts(proper, edges);
  diagnose_edges(proper, edges, given, diagnosis);
  for (const std::vector<Index>& copies : repeated_triangles(proper, edges)) {
    for (const Index t : std::span(copies).subspan(1))
      diagnosis.repeated_triangles.push_back(given[t]);
  }
  std::sort(diagnosis.repeated_triangles.begin(), diagnosis.repeated_triangles.end());
  diagnose_crossings(proper, given, diagnosis);
  return diagnosis;
}

}  // namespace shatter
