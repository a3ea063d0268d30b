#pragma once

#include <vector>

#include "cut/region.h"

namespace shatter {

/// A closed surface of convex polygons.
struct Polyhedron {
  /// Marks a face that lies in a side of the frame, and so outside the solid.
  static constexpr Facet on_frame = no_index;

  struct Face {
    std::vector<Index> corners;
    Facet facet = 0;

    /// A bit for each side of the frame that this face continues its facet beyond, straight out.
    /// Faces with the same facet and bits are in one plane.
    unsigned beyond = 0;
  };

  std::vector<Vec3> positions;
  std::vector<Face> faces;
};

/// The part of `region` in `frame`, and what lies up to `margin` straight out from that. Regions
/// that fill the frame give polyhedra that fill the padded frame.
[[nodiscard]] Polyhedron extended_polyhedron(const Region& region, const Box& frame, double margin);

}  // namespace shatter
