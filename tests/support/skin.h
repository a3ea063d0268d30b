#pragma once

#include "geometry/edges.h"
#include "geometry/point_numbers.h"
#include "scene/detail_level.h"

namespace shatter::testing {

/// How many edges of the original surface find no partner when all shards are welded at rest.
[[nodiscard]] inline std::size_t open_skin_edges(const ShardMeshes& meshes) {
  PointNumbers numbers(3 * triangle_count(meshes));
  Surface skin;
  for (const ShardMesh& mesh : meshes.shards) {
    for (Triangle triangle : mesh.triangles) {
      if (mesh.vertices[triangle[0]].interior) continue;
      for (Index& corner : triangle) {
        const auto [number, is_new] =
            numbers.insert(mesh.positions[mesh.vertices[corner].position]);
        if (is_new) skin.positions.emplace_back();
        corner = number;
      }
      if (!is_pinched(triangle)) skin.triangles.push_back(triangle);
    }
  }
  return Edges(skin).unbalanced_count();
}

}  // namespace shatter::testing
