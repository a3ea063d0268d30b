#include "emit/final_mesh.h"

#include "base/parallel.h"
#include "encode/player.h"
#include "geometry/edges.h"

namespace shatter {

ShardMeshes final_meshes(const ShardMeshes& meshes, const Animation& animation) {
  const Player player(animation);
  const double frame = animation.frame_count - 1;
  ShardMeshes result = meshes;
  parallel_for(result.shards.size(), [&](std::size_t shard) {
    ShardMesh& mesh = result.shards[shard];
    const PlayedPose pose = player.pose(static_cast<Index>(shard), frame);
    const auto turn = [&](Vec3f& v) { v = to_float(rotate(pose.rotation, to_double(v))); };
    for (Vec3f& position : mesh.positions) position = to_float(pose.place(to_double(position)));
    for (ShardVertex& vertex : mesh.vertices) turn(vertex.normal);
    for (VertexDetail& detail : mesh.details) turn(detail.tangent.direction);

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
