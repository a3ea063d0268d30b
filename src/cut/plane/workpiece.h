#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "cut/plane/buffer.h"
#include "geometry/piece.h"
#include "geometry/polygon/triangulate.h"

namespace shatter {

/// Faces between cuts. Each is a flat bag of directed edges, which may form any number of loops;
/// they are only put in order and triangulated once, after the last cut.
///
/// Cutting leaves unused positions and edges behind rather than move the rest.
struct Workpiece {
  struct Face {
    Origin origin;
    Index begin = 0, end = 0;  ///< Its range of `edges`.
  };

  Buffer<Vec3> positions;
  Buffer<Index> live;  ///< The positions that have not been cut away.
  Buffer<Edge> edges;
  Buffer<Face> faces;

  [[nodiscard]] std::span<const Edge> edges_of(const Face& face) const {
    return {edges.data() + face.begin, face.end - face.begin};
  }

  void clear() {
    positions.clear();
    live.clear();
    edges.clear();
    faces.clear();
  }

  /// Each of these returns the items, for the caller to fill in.
  Vec3* add_positions(std::size_t count) {
    Index* const added = live.grow(count);
    std::iota(added, added + count, count_of(positions));
    return positions.grow(count);
  }
  Edge* add_face(Origin origin, std::size_t edge_count) {
    const Index begin = count_of(edges);
    *faces.grow(1) = {origin, begin, begin + static_cast<Index>(edge_count)};
    return edges.grow(edge_count);
  }

  void add_triangle(const Triangle& corners, Origin origin) {
    Edge* const sides = add_face(origin, 3);
    sides[0] = {corners[0], corners[1]};
    sides[1] = {corners[1], corners[2]};
    sides[2] = {corners[2], corners[0]};
  }
};

/// Of a face with three edges.
constexpr Triangle triangle_of(std::span<const Edge> edges) {
  return {edges[0].from, edges[0].to, edges[1].from == edges[0].to ? edges[1].to : edges[2].to};
}

/// Appends the triangles of a face.
void fill_face(std::span<const Vec3> positions, std::span<const Edge> edges,
               std::vector<Triangle>& triangles);

}  // namespace shatter
