#pragma once

#include "base/value.h"
#include "geometry/mesh.h"

namespace shatter {

/// The `object` that a ray meets first, its `material` there, whether it is `alone` in the mesh,
/// and `lines` that outline it. Null if the ray meets nothing.
[[nodiscard]] Value pick_object(const Mesh& mesh, const Vec3& origin, const Vec3& direction);

}  // namespace shatter
