#pragma once

#include "geometry/mesh.h"

namespace shatter {

/// The UVs of a bake's OBJ hold playback data, so its maps must come from `donor`: its GLB, or the
/// model that it was cut from. Returns the triangles of `baked` with the donor's UVs and materials.
/// Only a cut face that the donor has no material for keeps its own.
[[nodiscard]] Mesh with_borrowed_maps(const Mesh& baked, const Mesh& donor);

}  // namespace shatter
