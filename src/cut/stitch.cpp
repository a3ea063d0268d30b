#include "cut/stitch.h"

#include <algorithm>
#include <numeric>

#include "geometry/compact.h"
#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"
#include "geometry/polygon/triangulate.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// A side of a triangle that no other triangle walks the opposite way.
struct Seam {
  Edge edge;
  Index corner = 0;  ///< 3 t + k, where the edge starts.
};

/// In the order of their corners.
std::vector<Seam> find_seams(const Surface& surface) {
  std::vector<Index> all(surface.triangles.size());
  std::iota(all.begin(), all.end(), Index{0});
  std::vector<Seam> seams;
  for (const Index side : unpaired_sides(surface, all)) {
    seams.push_back({{tail_of(surface, side), head_of(surface, side)}, side});
  }
  std::ranges::sort(seams, {}, &Seam::corner);
  return seams;
}

/// The positions on seams, and a search structure over them.
struct SeamEnds {
  std::vector<Index> positions;
  Bvh bvh;

  SeamEnds(const Surface& surface, const std::vector<Seam>& seams) {
    for (const Seam& seam : seams) positions.push_back(seam.edge.from);
    std::ranges::sort(positions);
    positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
    std::vector<Box> boxes(positions.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i].add(surface.positions[positions[i]]);
    bvh = Bvh(boxes);
  }
};

void weld_seams(Piece& piece, const std::vector<Seam>& seams, double tolerance) {
  Surface& surface = piece.surface;
  const SeamEnds ends(surface, seams);
  DisjointSets sets(surface.positions.size());
  for (const Index position : ends.positions) {
    const Vec3 point = surface.positions[position];
    ends.bvh.near(Box{point, point}.padded(tolerance), [&](Index i) {
      const Index other = ends.positions[i];
      if (distance(point, surface.positions[other]) <= tolerance) sets.join(position, other);
    });
  }
  std::size_t kept = 0;
  for (std::size_t t = 0; t < piece.origins.size(); ++t) {
    const auto [a, b, c] = surface.triangles[t];
    const Triangle welded{sets.find(a), sets.find(b), sets.find(c)};
    if (is_pinched(welded)) continue;
    surface.triangles[kept] = welded;
    piece.origins[kept++] = piece.origins[t];
  }
  surface.triangles.resize(kept);
  piece.origins.resize(kept);
}

/// Appends to `loop` the ends that lie along the inside of `edge`, in order.
void append_ends_along(const Surface& surface, const SeamEnds& ends, Edge edge, double tolerance,
                       std::vector<Index>& loop) {
  const std::array<Vec3, 2> line{surface.positions[edge.from], surface.positions[edge.to]};
  const Vec3 span = line[1] - line[0];
  std::vector<std::pair<double, Index>> found;
  ends.bvh.near(bounds_of(line).padded(tolerance), [&](Index i) {
    const Index position = ends.positions[i];
    const Vec3 offset = surface.positions[position] - line[0];
    const double t = dot(offset, span) / length_squared(span);
    if (position == edge.from || position == edge.to || !(t > 0 && t < 1)) return;
    if (length(offset - span * t) <= tolerance) found.emplace_back(t, position);
  });
  std::ranges::sort(found);
  for (const auto& [t, position] : found) loop.push_back(position);
}

void split_seams(Piece& piece, const std::vector<Seam>& seams, double tolerance) {
  const Surface& surface = piece.surface;
  const SeamEnds ends(surface, seams);
  std::vector<Triangle> triangles;
  std::vector<Origin> origins;
  std::vector<Index> loop;
  auto seam = seams.begin();
  for (Index t = 0; t < piece.origins.size(); ++t) {
    loop.clear();
    for (Index k = 0; k < 3; ++k) {
      loop.push_back(surface.triangles[t][k]);
      if (seam == seams.end() || seam->corner != 3 * t + k) continue;
      append_ends_along(surface, ends, (seam++)->edge, tolerance, loop);
    }
    if (loop.size() == 3) {
      triangles.push_back(surface.triangles[t]);
    } else {
      triangulate_loop(surface.positions, loop, triangles);
    }
    origins.resize(triangles.size(), piece.origins[t]);
  }
  piece.surface.triangles = std::move(triangles);
  piece.origins = std::move(origins);
}

/// Closes each connected set of seams with a face that takes the origin of one beside it.
void fill_seams(Piece& piece, std::vector<Seam> seams) {
  DisjointSets sets(piece.surface.positions.size());
  for (const Seam& seam : seams) sets.join(seam.edge.from, seam.edge.to);
  const auto gap_of = [&](const Seam& seam) { return sets.find(seam.edge.from); };
  std::ranges::stable_sort(seams, {}, gap_of);
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < seams.size(); ++i) {
    edges.push_back({seams[i].edge.to, seams[i].edge.from});
    if (i + 1 < seams.size() && gap_of(seams[i + 1]) == gap_of(seams[i])) continue;
    Surface& surface = piece.surface;
    triangulate(surface.positions, edges, facing_of(surface.positions, edges), surface.triangles);
    const Origin origin = piece.origins[seams[i].corner / 3];
    piece.origins.resize(surface.triangles.size(), origin);
    edges.clear();
  }
}

}  // namespace

void stitch(Piece& piece, double size, bool closed) {
  std::vector<Seam> seams = find_seams(piece.surface);
  // The finest tolerance first, so that a coarse one only ever sees the few seams that need it.
  for (const double share : {1e-9, 1e-7, 1e-6, 1e-5}) {
    if (seams.empty()) break;
    weld_seams(piece, seams, share * size);
    seams = find_seams(piece.surface);
    if (seams.empty() || !closed) break;
    split_seams(piece, seams, share * size);
    seams = find_seams(piece.surface);
  }
  if (closed && !seams.empty()) fill_seams(piece, std::move(seams));
  drop_unused_positions(piece.surface);
}

}  // namespace shatter
