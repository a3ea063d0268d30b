#pragma once

#include <cstdint>
#include <vector>

#include "geometry/mesh.h"
#include "sampling/options.h"
#include "sampling/surface_sampler.h"

namespace shatter {

struct MeshSamples {
  std::vector<SurfaceSample> points;
  std::vector<float> distances;  ///< What each point was ordered by; empty if they are not.
  double area = 0;               ///< m^2 of the chosen materials.
};

/// Throws an input error if the mesh has no area or no weight, and a request error if the options
/// need something that it lacks.
[[nodiscard]] MeshSamples sample_mesh(const Mesh& mesh, const SampleOptions& options,
                                      std::uint64_t seed);

[[nodiscard]] double channel_of(const Color& color, ColorChannel channel);

/// The mesh's attributes at a sample. Where it has none: the triangle's own normal, a UV of zero,
/// and white.
[[nodiscard]] Vec3 normal_at(const Mesh& mesh, const SurfaceSample& sample);
[[nodiscard]] Vec2 uv_at(const Mesh& mesh, const SurfaceSample& sample);
[[nodiscard]] Color vertex_color_at(const Mesh& mesh, const SurfaceSample& sample);

/// The four joints that pull hardest on a sample, strongest first, with weights that sum to 1.
/// The mesh must be skinned.
[[nodiscard]] SkinWeights skin_at(const Mesh& mesh, const SurfaceSample& sample);

}  // namespace shatter
