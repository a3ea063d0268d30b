#pragma once

#include "geometry/plane.h"
#include "scene/substance.h"
#include "stress/options.h"
#include "stress/solve/body.h"

namespace shatter {

/// An element's note of a flat crack that passes through it or close by.
struct NearCrack {
  Index plane = 0;   ///< In Breakage::planes.
  Index across = 0;  ///< The nearest element whose centroid is on the other side.
};

/// A body in pieces. Every element belongs to one.
struct Breakage {
  Index piece_count = 0;
  std::vector<Index> piece_of;

  bool cracked = false;      ///< Otherwise the pieces are just the body's loose parts.
  double first_tension = 0;  ///< Pa. At the weakest spot of the intact body.
  bool overloaded = false;   ///< Some piece is stressed past its strength, but would not part.

  std::vector<Plane> planes;                        ///< In the order that they were cut.
  std::vector<std::vector<NearCrack>> near_cracks;  ///< Per element, in that order too.
};

/// Splits the most stressed piece again and again, until there are `pieces` or all hold.
[[nodiscard]] Breakage break_body(const Body& body, const Substance& substance, CrackPolicy policy,
                                  int pieces);

}  // namespace shatter
