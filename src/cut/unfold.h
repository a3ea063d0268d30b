#pragma once

#include <span>
#include <vector>

#include "geometry/polygon/triangulate.h"

namespace shatter {

/// `triangles` from `first` on fill the loops `edges`, which lie in a plane. If many of them face
/// against `normal` because the loops cross by a hair, they are replaced with some that have the
/// same boundary, and among which only slivers do.
void unfold(std::span<const Vec3> positions, std::span<const Edge> edges, const Vec3& normal,
            std::vector<Triangle>& triangles, std::size_t first = 0);

}  // namespace shatter
