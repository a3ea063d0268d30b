#include "simplify/draw_order.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "base/parallel.h"

namespace shatter {

void order_for_vertex_cache(ShardMeshes& meshes) {
  // Tipsify (Sander and others, 2007) comes close to the slower methods at this size of cache.
  constexpr unsigned cache_size = 16;
  parallel_for(meshes.shards.size(), [&](std::size_t shard) {
    ShardMesh& mesh = meshes.shards[shard];
    for (auto run = mesh.material_of.begin(); run != mesh.material_of.end();) {
      const auto end = std::upper_bound(run, mesh.material_of.end(), *run);
      Index* indices = mesh.triangles[run - mesh.material_of.begin()].data();
      meshopt_optimizeVertexCacheFifo(indices, indices, 3 * (end - run), mesh.vertices.size(),
                                      cache_size);
      run = end;
    }
  });
}

}  // namespace shatter
