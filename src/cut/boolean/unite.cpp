// What is kept of each triangle is the part with a winding number of 0 in front of it. Unlike the
// intersection, that needs the whole arrangement, in which three triangles can meet. So the surface
// is nudged into general position on the grid, where no tie needs breaking.

#include "cut/boolean/unite.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/cancellation.h"
#include "cut/boolean/front_windings.h"
#include "cut/boolean/near_pairs.h"
#include "cut/boolean/piece_builder.h"
#include "cut/boolean/self_contacts.h"
#include "cut/boolean/triple_points.h"
#include "geometry/compact.h"
#include "geometry/measure.h"
#include "geometry/random.h"

namespace shatter {
namespace {

/// Past this many crossing pairs, a surface is a tangle that is better remeshed.
constexpr std::size_t max_contacts = 4'000'000;

struct ConnectedShell {
  Box bounds;
  double volume = 0, area = 0;
};

struct ConnectedShells {
  std::vector<ConnectedShell> items;
  std::vector<Index> of_triangle;
};

ConnectedShells find_connected_shells(const Surface& surface) {
  DisjointSets sets(surface.positions.size());
  for (const auto& [a, b, c] : surface.triangles) {
    sets.join(a, b);
    sets.join(a, c);
  }
  ConnectedShells shells;
  std::vector<Index> of_root(surface.positions.size(), no_index);
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const Index root = sets.find(surface.triangles[t][0]);
    if (of_root[root] == no_index) {
      of_root[root] = count_of(shells.items);
      shells.items.emplace_back();
    }
    shells.of_triangle.push_back(of_root[root]);
    ConnectedShell& shell = shells.items[of_root[root]];
    const Vec3& corner = surface.positions[surface.triangles[t][0]];
    const Vec3 area = surface.area_vector(t);
    shell.bounds.add(corner);
    shell.volume += dot(area, corner - surface.positions[root]) / 3;
    shell.area += length(area);
  }
  for (Index position = 0; position < of_root.size(); ++position) {
    const Index shell = of_root[sets.find(position)];
    if (shell != no_index) shells.items[shell].bounds.add(surface.positions[position]);
  }
  return shells;
}

/// For a surface that does not meet itself: whether a shell faces inward or could be buried.
bool may_be_nested(const Surface& surface) {
  std::vector<Box> boxes;
  for (const ConnectedShell& shell : find_connected_shells(surface).items) {
    if (shell.volume <= 0) return true;
    boxes.push_back(shell.bounds);
  }
  const Bvh bvh(boxes);
  bool nested = false;
  for (Index i = 0; i < boxes.size() && !nested; ++i) {
    bvh.near(boxes[i], [&](Index j) {
      nested =
          nested || (j != i && boxes[j].contains(boxes[i].min) && boxes[j].contains(boxes[i].max));
    });
  }
  return nested;
}

/// Nudging leaves specks and films where faces coincided.
void drop_flat_shells(Piece& piece, double tolerance) {
  const ConnectedShells shells = find_connected_shells(piece.surface);
  std::size_t kept = 0;
  for (std::size_t t = 0; t < piece.origins.size(); ++t) {
    const ConnectedShell& shell = shells.items[shells.of_triangle[t]];
    if (std::abs(shell.volume) <= tolerance * shell.area) continue;
    piece.surface.triangles[kept] = piece.surface.triangles[t];
    piece.origins[kept++] = piece.origins[t];
  }
  piece.surface.triangles.resize(kept);
  piece.origins.resize(kept);
  drop_unused_positions(piece.surface);
}

/// No nudge parts triangles with the same corners. Opposite ones cancel, and repeats get a centre.
void part_duplicates(WorkingSurface& work) {
  std::vector<Triangle>& triangles = work.on_grid.triangles;
  std::vector<Index> all(triangles.size());
  std::iota(all.begin(), all.end(), Index{0});
  cancel_opposites(triangles, work.origins, all);

  std::vector<std::pair<Triangle, Index>> keyed;
  for (Index t = 0; t < triangles.size(); ++t) {
    std::ranges::sort(keyed.emplace_back(triangles[t], t).first);
  }
  std::ranges::sort(keyed);
  const auto centre_of = [](const std::array<Vec3, 3>& c) { return (c[0] + c[1] + c[2]) / 3; };
  for (std::size_t i = 1; i < keyed.size(); ++i) {
    if (keyed[i].first != keyed[i - 1].first) continue;
    const Index t = keyed[i].second;
    const auto [a, b, c] = triangles[t];
    const Index centre = work.add_position(round_each(centre_of(work.on_grid.corners(t))),
                                           centre_of(work.true_corners(t)));
    triangles[t] = {a, b, centre};
    triangles.insert(triangles.end(), {Triangle{b, c, centre}, Triangle{c, a, centre}});
    work.origins.resize(triangles.size(), Origin(work.origins[t]));
  }
}

/// Faces that touch grow into each other. Of two that face the same way, the earlier one grows, and
/// so is the one that shows.
std::vector<Index> faces_to_raise(const Surface& surface, const SelfContacts& contacts,
                                  const std::vector<Origin>& origins) {
  std::vector<bool> raised(surface.triangles.size());
  for (const auto& [a, b] : contacts.overlapping) {
    raised[a] = true;
    if (dot(surface.area_vector(a), surface.area_vector(b)) < 0) raised[b] = true;
  }
  std::vector<Index> faces;
  for (Index t = 0; t < origins.size(); ++t) {
    if (raised[origins[t].source()]) faces.push_back(t);
  }
  return faces;
}

/// In fours of grid steps, for each attempt. The last is still a quarter of the tolerance.
constexpr std::array<double, 5> nudge_sizes{0x1p11, 0x1p11, 0x1p13, 0x1p14, 0x1p15};

void nudge(std::vector<Vec3>& positions, double size, Random random) {
  const Box reach = Box{{}, {}}.padded(size);
  for (Vec3& position : positions) position = round_each(position / 4 + random.in_box(reach)) * 4;
}

/// The winding number in front of both triangles of a seam, at one of its ends that is a crossing.
int winding_at_end(const Surface& surface, const EdgeCrossings& crossings,
                   const std::vector<int>& windings, const TriangleSeam& seam, std::size_t end) {
  const Index half_edge = seam.half_edges[end];
  int lowest = std::numeric_limits<int>::max();
  crossings.walk(edge_of(surface.triangles[half_edge / 3], half_edge % 3), windings[half_edge],
                 [&](Edge part, int winding) {
                   if (part.from != seam.ends[end] && part.to != seam.ends[end]) return;
                   lowest = std::min(lowest, winding);
                 });
  return lowest;
}

/// The parts of seams that bound what is kept, sorted by triangle.
std::vector<FaceEdge> exposed_seams(const Surface& surface, const EdgeCrossings& crossings,
                                    const std::vector<SeamCrossing>& triple_points,
                                    const std::vector<int>& windings) {
  std::vector<FaceEdge> edges;
  for (Index s = 0; s < crossings.seams().size(); ++s) {
    throw_if_cancelled();
    const TriangleSeam& seam = crossings.seams()[s];
    const std::span stops(std::ranges::lower_bound(triple_points, s, {}, &SeamCrossing::seam),
                          std::ranges::upper_bound(triple_points, s, {}, &SeamCrossing::seam));
    const std::size_t known_end = seam.half_edges[0] != no_index ? 0 : 1;
    int winding = winding_at_end(surface, crossings, windings, seam, known_end);
    if (known_end == 1) {
      for (const SeamCrossing& stop : stops) winding -= stop.passage.step;
    }
    Index from = seam.ends[0];
    const auto go_to = [&](Index to) {
      // At 0 each triangle keeps its part in front of the other, and at -1 its part behind.
      if (winding == 0 || winding == -1) {
        edges.push_back({winding == 0 ? seam.second : seam.first, {from, to}});
        edges.push_back({winding == 0 ? seam.first : seam.second, {to, from}});
      }
      from = to;
    };
    for (const SeamCrossing& stop : stops) {
      go_to(stop.position);
      winding += stop.passage.step;
    }
    go_to(seam.ends[1]);
  }
  std::ranges::stable_sort(edges, {}, &FaceEdge::triangle);
  return edges;
}

bool form_loops(const std::vector<Edge>& edges, std::vector<int>& balance) {
  for (const Edge& edge : edges) {
    ++balance[edge.from];
    --balance[edge.to];
  }
  return std::ranges::all_of(
      edges, [&](Edge edge) { return balance[edge.from] == 0 && balance[edge.to] == 0; });
}

/// Nothing if points came too close together to be put in order, which another nudge will cure.
std::optional<Piece> outer_boundary(WorkingSurface work, double tolerance) {
  const Surface& surface = work.on_grid;
  const NearPairs pairs(surface, 0);
  EdgeCrossings crossings;
  for (const EdgeCrossings& share : pairs.gather<EdgeCrossings>(
           [&](EdgeCrossings&found, Index a, Index b) { found.test(surface, a, b); })) {
    crossings.absorb(share);
  }
  const Index first_crossing = count_of(surface.positions);
  crossings.place(work, 64 * tolerance);
  const auto triple_points = find_triple_points(work, crossings, 64 * tolerance);
  const std::vector<int> windings = front_windings(surface, pairs.bvh(), crossings);
  const std::vector<FaceEdge> seams = exposed_seams(surface, crossings, triple_points, windings);

  PieceBuilder builder(work, first_crossing, tolerance);
  std::vector<Edge> edges;
  std::vector<int> balance(surface.positions.size());
  auto seam = seams.begin();
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    throw_if_cancelled();
    edges.clear();
    for (Index k = 0; k < 3; ++k) {
      crossings.walk(edge_of(surface.triangles[t], k), windings[3 * t + k],
                     [&](Edge part, int winding) {
                       if (winding == 0) edges.push_back(part);
                     });
    }
    for (; seam != seams.end() && seam->triangle == t; ++seam) edges.push_back(seam->edge);
    if (!form_loops(edges, balance)) return std::nullopt;
    builder.add_part(t, edges);
  }
  Piece piece = std::move(builder).finish();
  if (!is_closed(piece.surface)) return std::nullopt;
  drop_flat_shells(piece, tolerance);
  return piece;
}

}  // namespace

Union unite(const Surface& closed) {
  const SelfContacts contacts = self_contacts(closed);
  const std::size_t contact_count = contacts.crossing.size() + contacts.overlapping.size();
  if (contact_count == 0 && !contacts.touching && !may_be_nested(closed)) return {};
  if (contact_count > max_contacts) return {Union::Outcome::failed};

  const double tolerance = contact_tolerance(closed);
  const ExactGrid grid(bounds_of(closed.positions));
  std::vector<Origin> origins;
  for (Index t = 0; t < closed.triangles.size(); ++t) origins.push_back(Origin::from_source(t));
  WorkingSurface start;
  start.add_positions(closed, grid);
  start.add_triangles(closed, origins, 0);
  part_duplicates(start);
  offset_faces(start, faces_to_raise(closed, contacts, start.origins), grid.steps_in(tolerance));
  if (!start.copies.empty()) part_duplicates(start);  // Faces on one edge can add the same strip.

  for (std::size_t attempt = 0; attempt < nudge_sizes.size(); ++attempt) {
    WorkingSurface work = start;
    nudge(work.on_grid.positions, nudge_sizes.at(attempt), Random(attempt));
    std::optional<Piece> piece = outer_boundary(std::move(work), tolerance);
    if (!piece) continue;
    if (piece->origins.empty()) break;
    const bool same_area = std::abs(area_of(piece->surface) / area_of(closed) - 1) < 1e-6;
    if (contact_count == 0 && same_area) return {};
    return {Union::Outcome::united, std::move(*piece)};
  }
  return {Union::Outcome::failed};
}

}  // namespace shatter
