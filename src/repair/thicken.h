#pragma once

#include <span>

#include "geometry/mesh.h"

namespace shatter {

/// Adds a back and a rim to the triangles of `sheet`, which stay where they are as its front. The
/// result is closed whatever the sheet's shape, but may cross itself where it curves tightly.
void thicken(Mesh& mesh, std::span<const Index> sheet, double thickness);

}  // namespace shatter
