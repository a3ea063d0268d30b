#pragma once

#include "base/warnings.h"
#include "emit/point_table.h"
#include "sampling/sample_mesh.h"

namespace shatter {

/// Everything that the mesh has at each sample, in groups of four as GPUs like them:
///
///     x y z triangle   nx ny nz distance   b1 b2 u v   r g b a
///
/// and for a skinned mesh joint0 to joint3 and weight0 to weight3. The colour is linear: the
/// material's, times its colour map and the vertex colour.
[[nodiscard]] PointTable sample_table(const Mesh& mesh, const MeshSamples& samples,
                                      Warnings& warnings);

}  // namespace shatter
