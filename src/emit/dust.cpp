#include "emit/dust.h"

#include <algorithm>

#include "emit/engines/shader_port.h"
#include "sampling/surface_sampler.h"

namespace shatter {
namespace {

/// The cut faces that come into view, as one surface.
struct DustFaces {
  Surface surface;
  std::vector<Index> shard_of;
  std::vector<int> frame_of;
};

DustFaces exposed_faces(const ShardMeshes& meshes, std::span<const int> crack_frames,
                        int frame_count) {
  DustFaces faces;
  for (Index shard = 0; shard < meshes.shards.size(); ++shard) {
    const ShardMesh& mesh = meshes.shards[shard];
    const Index first = count_of(faces.surface.positions);
    for (const Vec3f& position : mesh.positions) {
      faces.surface.positions.push_back(to_double(position));
    }
    for (const auto& [a, b, c] : mesh.triangles) {
      const ShardVertex& corner = mesh.vertices[a];
      const int frame = corner.crack == no_index ? 0 : crack_frames[corner.crack];
      if (!corner.interior || frame >= frame_count) continue;
      faces.surface.triangles.push_back({first + corner.position, first + mesh.vertices[b].position,
                                         first + mesh.vertices[c].position});
      faces.shard_of.push_back(shard);
      faces.frame_of.push_back(frame);
    }
  }
  return faces;
}

}  // namespace

PointTable dust_points(const ShardMeshes& meshes, std::span<const int> crack_frames,
                       const Animation& animation, int count, std::uint64_t seed) {
  const DustFaces faces = exposed_faces(meshes, crack_frames, animation.frame_count);
  const SurfaceSampler sampler(faces.surface);
  std::vector<SurfaceSample> samples = sampler.draw(sampler.total() > 0 ? count : 0, Random(seed));
  std::ranges::stable_sort(samples, {},
                           [&](const SurfaceSample& s) { return faces.frame_of[s.triangle]; });

  PointTable table({{"x"}, {"y"}, {"z"}, {"shard"}, {"nx"}, {"ny"}, {"nz"}, {"time"}},
                   samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Index triangle = samples[i].triangle;
    PointTable::RowWriter row = table.write_row(i);
    row.add(to_float(position_of(faces.surface, samples[i])));
    row.add(static_cast<float>(faces.shard_of[triangle]));
    row.add(to_float(normalized(faces.surface.area_vector(triangle))));
    row.add(static_cast<float>(faces.frame_of[triangle]) / static_cast<float>(animation.fps));
  }
  return table;
}

std::string_view dust_functions() { return engine_source("dust.glsl"); }

}  // namespace shatter
