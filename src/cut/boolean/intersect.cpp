// Each surface is kept as many times as the other winds around it. That rule gives a closed result
// for any two closed surfaces, provided that no two decisions contradict each other, which exact
// arithmetic ensures.

#include "cut/boolean/intersect.h"

#include <algorithm>

#include "cut/boolean/edge_crossings.h"
#include "cut/boolean/piece_builder.h"
#include "cut/boolean/triangle_contact.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// The cutter moves by these few grid steps, so that a face never has a part of zero width.
constexpr Vec3 cutter_shift{89, 131, 197};

/// A run of the working surface's triangles.
struct Operand {
  Index begin = 0, end = 0;
  Bvh bvh;

  Operand(const Surface& surface, Index first, Index last) : begin(first), end(last) {
    std::vector<Box> boxes(end - begin);
    for (Index t = begin; t < end; ++t) boxes[t - begin] = bounds_of(surface.corners(t));
    bvh = Bvh(boxes);
  }

  /// Visits at least the triangles within `margin` of `corners`.
  template <typename Visit>
  void near(const std::array<Vec3, 3>& corners, double margin, Visit&& visit) const {
    const Box box = bounds_of(corners).padded(margin);
    const Vec3 normal = double_area_vector(corners[0], corners[1], corners[2]);
    // Rounding makes the normal of a sliver useless, which this allowance covers.
    const double allowance = box.size() * box.size() * ExactGrid::side * 0x1p-46;
    const Vec3 spread = abs_each(normal);
    bvh.walk(
        [&](const Box& node) {
          return node.overlaps(box) &&
                 std::abs(dot(normal, node.centre() - corners[0])) <=
                     dot(spread, node.padded(margin).extent()) / 2 + allowance;
        },
        [&](Index item) { visit(begin + item); });
  }

  [[nodiscard]] int winding_about(const Surface& surface, const Vec3& point, int shift) const {
    const Vec3 far{ExactGrid::far_x, point.y, point.z};
    int winding = 0;
    bvh.near({point, far}, [&](Index item) {
      winding += ExactTriangle(surface.corners(begin + item)).passage(far, point, shift).step;
    });
    return winding;
  }
};

/// A face of the piece that lies in the cutter's surface must go to the region behind it, and a
/// shift in one direction cannot do that for faces that look opposite ways. So it sinks.
void sink_faces_in_cutter(WorkingSurface& work, const Operand& cutter, double tolerance) {
  std::vector<Index> faces;
  for (Index t = cutter.end; t < work.on_grid.triangles.size(); ++t) {
    const std::array<Vec3, 3> corners = work.on_grid.corners(t);
    bool overlaps = false;
    cutter.near(corners, tolerance, [&](Index other) {
      overlaps = overlaps || contact_between(corners, work.on_grid.corners(other), tolerance) ==
                                 TriangleContact::overlapping;
    });
    if (overlaps) faces.push_back(t);
  }
  offset_faces(work, faces, -2 * tolerance);
}

/// The winding number of `other` about each corner of `own`. One ray serves all the positions that
/// are joined by edges along which it does not change.
void find_windings(const Surface& surface, const EdgeCrossings& crossings, const Operand& own,
                   const Operand& other, int shift, std::vector<int>& windings) {
  DisjointSets patches(windings.size());
  for (Index t = own.begin; t < own.end; ++t) {
    for (std::size_t k = 0; k < 3; ++k) {
      const Edge edge = edge_of(surface.triangles[t], k);
      if (edge.from < edge.to && crossings.net_step(edge) == 0) patches.join(edge.from, edge.to);
    }
  }
  std::vector<bool> known(windings.size());
  for (Index t = own.begin; t < own.end; ++t) {
    for (const Index position : surface.triangles[t]) {
      const Index root = patches.find(position);
      if (!known[root]) {
        windings[root] = other.winding_about(surface, surface.positions[root], shift);
        known[root] = true;
      }
      windings[position] = windings[root];
    }
  }
}

void keep_inner_parts(const Surface& surface, const EdgeCrossings& crossings, const Operand& own,
                      const std::vector<int>& windings, PieceBuilder& builder) {
  std::vector<FaceEdge> seams;
  for (const TriangleSeam& seam : crossings.seams()) {
    seams.push_back(seam.first >= own.begin && seam.first < own.end
                        ? FaceEdge{seam.first, {seam.ends[0], seam.ends[1]}}
                        : FaceEdge{seam.second, {seam.ends[1], seam.ends[0]}});
  }
  std::ranges::stable_sort(seams, {}, &FaceEdge::triangle);

  std::vector<Edge> edges;
  auto seam = seams.begin();
  for (Index t = own.begin; t < own.end; ++t) {
    const Triangle& corners = surface.triangles[t];
    if (seam == seams.end() || seam->triangle != t) {
      builder.add_whole(t, windings[corners[0]]);
      continue;
    }
    edges.clear();
    for (std::size_t k = 0; k < 3; ++k) {
      crossings.walk(edge_of(corners, k), windings[corners[k]], [&](Edge part, int winding) {
        edges.insert(edges.end(), std::abs(winding), winding > 0 ? part : Edge{part.to, part.from});
      });
    }
    for (; seam != seams.end() && seam->triangle == t; ++seam) edges.push_back(seam->edge);
    builder.add_part(t, edges);
  }
}

Piece intersect_surfaces(const Piece& piece, const Piece& cutter, double tolerance, bool capped) {
  const Box piece_bounds = bounds_of(piece.surface.positions);
  Box bounds = bounds_of(cutter.surface.positions);
  if (!bounds.overlaps(piece_bounds)) return {};
  bounds.add(piece_bounds);
  if (tolerance <= 0) tolerance = piece_bounds.size() * 0x1p-22;
  tolerance = std::clamp(tolerance, bounds.size() * 0x1p-28, bounds.size() * 0x1p-10);

  const ExactGrid grid(bounds);
  WorkingSurface work;
  // The piece's positions come first, so that they win merges, and its triangles last, since
  // sinking may add to them.
  work.add_positions(piece.surface, grid);
  work.add_positions(cutter.surface, grid, cutter_shift);
  work.add_triangles(cutter.surface, cutter.origins, count_of(piece.surface.positions));
  const Operand knife(work.on_grid, 0, count_of(work.origins));
  work.add_triangles(piece.surface, piece.origins, 0);
  sink_faces_in_cutter(work, knife, grid.steps_in(tolerance));
  const Operand solid(work.on_grid, knife.end, count_of(work.origins));

  EdgeCrossings crossings;
  for (Index t = solid.begin; t < solid.end; ++t) {
    knife.near(work.on_grid.corners(t), 1,
               [&](Index other) { crossings.test(work.on_grid, t, other); });
  }
  std::vector<int> windings(work.true_positions.size());
  crossings.place(work, 64 * tolerance);

  PieceBuilder builder(work, count_of(windings), tolerance);
  find_windings(work.on_grid, crossings, solid, knife, -1, windings);
  keep_inner_parts(work.on_grid, crossings, solid, windings, builder);
  if (capped) {
    find_windings(work.on_grid, crossings, knife, solid, 1, windings);
    keep_inner_parts(work.on_grid, crossings, knife, windings, builder);
  }
  return std::move(builder).finish();
}

}  // namespace

Piece intersect(const Piece& piece, const Piece& cutter, double tolerance) {
  return intersect_surfaces(piece, cutter, tolerance, true);
}

Piece intersect_uncapped(const Piece& piece, const Piece& cutter, double tolerance) {
  return intersect_surfaces(piece, cutter, tolerance, false);
}

}  // namespace shatter
