#include "cut/stitch.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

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
  std::vector<char> is_seam(3 * all.size());
  for (const Index side : unpaired_sides(surface, all)) is_seam[side] = 1;
  std::vector<Seam> seams;
  for (Index side = 0; side < is_seam.size(); ++side) {
    if (is_seam[side] != 0)
      seams.push_back({{tail_of(surface, side), head_of(surface, side)}, side});
  }
  return seams;
}

std::vector<Index> ends_of(const Surface& surface, const std::vector<Seam>& seams) {
  std::vector<char> is_end(surface.positions.size());
  std::vector<Index> ends;
  for (const Seam& seam : seams) {
    if (std::exchange(is_end[seam.edge.from], 1) == 0) ends.push_back(seam.edge.from);
  }
  return ends;
}

/// The positions on seams, and a search structure over them.
struct SeamEnds {
  std::vector<Index> positions;
  Bvh bvh;

  SeamEnds(const Surface& surface, const std::vector<Seam>& seams)
      : positions(ends_of(surface, seams)) {
    std::vector<Box> boxes(positions.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i].add(surface.positions[positions[i]]);
    bvh = Bvh(boxes);
  }
};

/// Those of `ends` that are within `tolerance` of each other, found by a sweep along a line that no
/// face of a model is likely to be square to.
DisjointSets near_ends(const Surface& surface, std::span<const Index> ends, double tolerance) {
  const Vec3 line = normalized(Vec3{1, std::numbers::sqrt2, std::numbers::e});
  std::vector<std::pair<double, Index>> along;
  along.reserve(ends.size());
  for (const Index end : ends) {
    along.emplace_back(dot(line, surface.positions[end] - surface.positions[ends[0]]), end);
  }
  std::ranges::sort(along, {}, &std::pair<double, Index>::first);
  DisjointSets sets(surface.positions.size());
  for (auto a = along.begin(); a != along.end(); ++a) {
    for (auto b = a + 1; b != along.end() && b->first - a->first <= 2 * tolerance; ++b) {
      if (distance(surface.positions[a->second], surface.positions[b->second]) <= tolerance) {
        sets.join(a->second, b->second);
      }
    }
  }
  return sets;
}

void weld_seams(Piece& piece, const std::vector<Seam>& seams, double tolerance) {
  Surface& surface = piece.surface;
  DisjointSets sets = near_ends(surface, ends_of(surface, seams), tolerance);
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
