#pragma once

#include <span>
#include <vector>

#include "geometry/edges.h"
#include "geometry/surface.h"
#include "repair/triangle_groups.h"

namespace shatter {

/// The triangles to turn over so that neighbours agree, as far as they can. Each patch keeps the
/// facing of most of its area.
[[nodiscard]] std::vector<Index> disagreeing_triangles(const Surface& surface, const Edges& edges);

/// The connected parts of a surface, except that parts which merely touch stay apart: at a
/// position, or along an edge where one of them is closed by itself.
[[nodiscard]] Groups find_shells(const Surface& surface, const Edges& edges);

/// The signed volume that some triangles of a surface enclose.
[[nodiscard]] double shell_volume(const Surface& surface, std::span<const Index> shell);

/// Which closed shells are inside out. One that faces inward is right only as a cavity, wholly
/// inside solid matter; and whatever lies inside a shell that is turned over turns with it.
[[nodiscard]] std::vector<bool> inverted_shells(const Surface& surface, const Groups& shells);

}  // namespace shatter
