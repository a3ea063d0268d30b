#pragma once

#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// Polygons in the plane, as circular lists of corners with the inside on their left. This is what
/// the steps of the triangulator pass between them.
struct Rings {
  struct Corner {
    Vec2 at;
    Index position = 0;  ///< The caller's index.
    Index previous = 0, next = 0;
  };

  std::vector<Corner> corners;
  double tolerance = 0;  ///< Points closer than this to a line count as on it.

  Corner& operator[](Index corner) { return corners[corner]; }
  const Corner& operator[](Index corner) const { return corners[corner]; }

  void link(Index from, Index to) {
    corners[from].next = to;
    corners[to].previous = from;
  }
};

/// Joins each hole to the ring around it by a pair of edges. Returns a corner of each ring left.
[[nodiscard]] std::vector<Index> bridge_holes(Rings& rings);

/// Uses up the ring through `start`, and appends the triangles that fill it.
void clip_ears(Rings& rings, Index start, std::vector<Triangle>& triangles);

}  // namespace shatter
