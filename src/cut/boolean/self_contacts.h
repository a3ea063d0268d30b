#pragma once

#include <array>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

using TrianglePair = std::array<Index, 2>;  ///< The lower index first.

/// Where a surface meets itself. The lists are sorted.
struct SelfContacts {
  std::vector<TrianglePair> crossing;     ///< They pass through each other.
  std::vector<TrianglePair> overlapping;  ///< They share some area of one plane.

  /// Whether an edge lies in another triangle, or has more than two. That is no fault, but the
  /// surface could pass through itself there without any two triangles crossing.
  bool touching = false;
};

/// For any surface, open or closed.
[[nodiscard]] SelfContacts self_contacts(const Surface& surface);

/// The distance within which self_contacts and unite take faces to touch.
[[nodiscard]] double contact_tolerance(const Surface& surface);

}  // namespace shatter
