#include "emit/final_mesh.h"

#include "base/parallel.h"
#include "encode/player.h"
#include "geometry/edges.h"

namespace shatter {

ShardMeshes final_meshes(const ShardMeshes& meshes, const Animation& animation) {
  const Player player(animation);
  const double frame = animation.frame_count - 1;
  const std::vector<PlayedPose> poses = player.poses(frame);
  ShardMeshes result = meshes;
  parallel_for(result.shards.size(), [&](std::size_t shard) {
    ShardMesh& mesh = result.shards[shard];
    const ShardMesh& rest = meshes.shards[shard];
    const PlayedPose& pose = poses[shard];
    for (ShardVertex& vertex : mesh.vertices) {
      const PlayedPose own =
          player.vertex_pose(static_cast<Index>(shard), playback_u(vertex), frame, poses);
      const auto turned = [&](const Vec3f& v) {
        return to_float(rotate(own.rotation, to_double(v)));
      };
      mesh.positions[vertex.position] =
          to_float(own.place(to_double(rest.positions[vertex.position])));
      vertex.normal = turned(vertex.normal);
      if (vertex.detail == no_index) continue;
      mesh.details[vertex.detail].tangent.direction =
          turned(rest.details[vertex.detail].tangent.direction);
    }

    std::size_t kept = 0;
    for (std::size_t t = 0; t < mesh.triangles.size() && pose.scale > 0; ++t) {
      const Triangle& triangle = mesh.triangles[t];
      const ShardVertex& first = mesh.vertices[triangle[0]];
      if (is_pinched(triangle) || (first.interior && player.hides(first.crack, frame))) continue;
      mesh.triangles[kept] = triangle;
      mesh.material_of[kept++] = mesh.material_of[t];
    }
    mesh.triangles.resize(kept);
    mesh.material_of.resize(kept);
  });
  return result;
}

}  // namespace shatter
