#pragma once

#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// Triangles in groups.
using Groups = std::vector<std::vector<Index>>;

class DisjointSets;

/// The sets over `count` items, in the order of their lowest members.
[[nodiscard]] Groups groups_of(DisjointSets& sets, std::size_t count);

/// The triangles that are joined through shared positions.
[[nodiscard]] Groups connected_parts(const Surface& surface);

}  // namespace shatter
