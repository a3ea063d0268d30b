#include "pattern/rough/polyhedron.h"

#include <algorithm>
#include <map>

#include "cut/plane/clip.h"
#include "geometry/shapes.h"
#include "pattern/layout.h"

namespace shatter {
namespace {

/// Side 2 axis is the frame's lower one, and 2 axis + 1 its upper one.
constexpr Facet first_frame_side = 0x7ffffff0;

Vec3 frame_normal(Index side) { return unit_axis(side / 2) * (side % 2 == 0 ? -1.0 : 1.0); }

Piece part_in_frame(const Region& region, const Box& frame) {
  if (region.cutter.origins.empty()) {
    Piece box{box_surface(frame)};
    for (std::size_t t = 0; t < box.surface.triangles.size(); ++t) {
      const Vec3 normal = box.surface.area_vector(t);
      const auto axis = static_cast<Index>(max_axis(abs_each(normal)));
      box.origins.push_back(
          Origin::from_facet(first_frame_side + 2 * axis + Index{normal[axis] > 0}));
    }
    return clip(box, region.walls);
  }
  std::vector<Wall> sides;
  for (Index side = 0; side < 6; ++side) {
    sides.push_back({plane_through(side % 2 == 0 ? frame.min : frame.max, frame_normal(side)),
                     first_frame_side + side});
  }
  return clip(region.cutter, sides);
}

/// The outline of some triangles in one plane, or nothing if it is not one convex loop.
std::vector<Index> convex_outline(const Surface& surface, const std::vector<Index>& triangles) {
  std::vector<std::pair<Index, Index>> edges;
  Vec3 normal;
  for (const Index t : triangles) {
    const auto& [a, b, c] = surface.triangles[t];
    edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
    normal += surface.area_vector(t);
  }
  std::ranges::sort(edges);
  if (std::ranges::adjacent_find(edges) != edges.end()) return {};
  std::map<Index, Index> next;
  for (const auto& [from, to] : edges) {
    if (std::ranges::binary_search(edges, std::pair(to, from))) continue;
    if (!next.emplace(from, to).second) return {};
  }
  if (next.empty()) return {};
  normal = normalized(normal);
  std::vector<Index> loop;
  for (Index at = next.begin()->first; loop.empty() || at != loop.front(); at = next[at]) {
    loop.push_back(at);
    const Vec3 in = surface.positions[next[at]] - surface.positions[at];
    const Vec3 out = surface.positions[next[next[at]]] - surface.positions[next[at]];
    if (dot(cross(in, out), normal) < -1e-9 * length(in) * length(out)) return {};
  }
  return loop.size() == next.size() ? loop : std::vector<Index>{};
}

Polyhedron merge_into_polygons(const Piece& piece) {
  std::map<Facet, std::vector<Index>> by_facet;
  for (Index t = 0; t < piece.origins.size(); ++t) by_facet[piece.origins[t].facet()].push_back(t);
  Polyhedron shape{piece.surface.positions};
  for (const auto& [facet, triangles] : by_facet) {
    if (std::vector<Index> loop = convex_outline(piece.surface, triangles); !loop.empty()) {
      shape.faces.push_back({std::move(loop), facet});
      continue;
    }
    for (const Index t : triangles) {
      const auto& [a, b, c] = piece.surface.triangles[t];
      shape.faces.push_back({{a, b, c}, facet});
    }
  }
  return shape;
}

/// Moves the faces on one side of the frame outward, and lengthens their neighbours to match.
void extrude_side(Polyhedron& shape, Index side, double margin) {
  std::vector<Index> moved(shape.positions.size(), no_index);
  for (Polyhedron::Face& face : shape.faces) {
    if (face.facet != first_frame_side + side) continue;
    for (Index& corner : face.corners) {
      if (moved[corner] == no_index) {
        moved[corner] = count_of(shape.positions);
        shape.positions.push_back(shape.positions[corner] + frame_normal(side) * margin);
      }
      corner = moved[corner];
    }
  }
  std::vector<Polyhedron::Face> strips;
  for (const Polyhedron::Face& face : shape.faces) {
    if (face.facet == first_frame_side + side) continue;
    for (std::size_t k = 0; k < face.corners.size(); ++k) {
      const Index a = face.corners[k];
      const Index b = face.corners[(k + 1) % face.corners.size()];
      if (moved[a] == no_index || moved[b] == no_index) continue;
      strips.push_back({{b, a, moved[a], moved[b]}, face.facet, face.beyond | 1U << side});
    }
  }
  shape.faces.insert(shape.faces.end(), strips.begin(), strips.end());
}

}  // namespace

Polyhedron extended_polyhedron(const Region& region, const Box& frame, double margin) {
  Polyhedron shape = merge_into_polygons(part_in_frame(region, frame));
  for (Index side = 0; side < 6 && margin > 0; ++side) extrude_side(shape, side, margin);
  for (Polyhedron::Face& face : shape.faces) {
    if (face.facet >= first_frame_side) face.facet = Polyhedron::on_frame;
  }
  return shape;
}

}  // namespace shatter
