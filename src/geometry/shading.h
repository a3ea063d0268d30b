#pragma once

#include <optional>

#include "geometry/mesh.h"

namespace shatter {

/// A normal for each corner: the mesh's own, and a made-up one wherever it has none.
[[nodiscard]] std::vector<Vec3f> complete_normals(const Mesh& mesh);

/// A tangent for each corner whose material uses them, given complete_normals(); empty if none
/// does. Where the mesh has none they are made by the rules of MikkTSpace (Mikkelsen, 2008), which
/// is what normal maps are baked for.
[[nodiscard]] std::vector<Tangent> complete_tangents(const Mesh& mesh,
                                                     const std::vector<Vec3f>& normals);

/// The direction in which U grows over a flat triangle. Nothing if it has no area in UVs.
[[nodiscard]] std::optional<Tangent> triangle_tangent(const std::array<Vec3, 3>& corners,
                                                      const std::array<Vec2, 3>& uvs);

/// `tangent` at unit length and at right angles to a unit normal, with a sign of 1 or -1.
[[nodiscard]] Tangent squared_to(const Vec3& normal, const Tangent& tangent);

}  // namespace shatter
