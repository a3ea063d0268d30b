#pragma once

#include <vector>

#include "fracture/shards.h"

namespace shatter {

struct ShardVertex {
  Index position = 0;  ///< In ShardMesh::positions.
  Vec3f normal;        ///< Of unit length.
  Vec2f uv;            ///< The source's; on cut faces, one unit is one metre.
  Color color;
  bool interior = false;   ///< On a cut face.
  Index crack = no_index;  ///< As in Shard::crack_of.
};

/// A shard as it is drawn.
struct ShardMesh {
  std::vector<Vec3f> positions;  ///< Welded, in the space of the intact model.
  std::vector<ShardVertex> vertices;
  std::vector<Triangle> triangles;  ///< Of `vertices`; sorted by material.
  std::vector<Index> material_of;   ///< Per triangle.
};

struct ShardMeshes {
  std::vector<ShardMesh> shards;
  std::vector<Material> materials;
  Index interior_material = 0;  ///< The one named "interior".
  bool has_uvs = false;         ///< Whether the source had any.
  bool has_colors = false;
};

/// Gives each shard the normals, UVs, colours and materials of its source. Cut faces get
/// `interior`, unless the source has a material of that name: then it is used, and its faces count
/// as cut.
[[nodiscard]] ShardMeshes shard_meshes(const Fracture& fracture, const Material& interior);

}  // namespace shatter
