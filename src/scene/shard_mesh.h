#pragma once

#include <vector>

#include "geometry/mesh.h"

namespace shatter {

struct ShardVertex {
  Index position = 0;  ///< In ShardMesh::positions.
  Vec3f normal;        ///< Of unit length.
  Vec2f uv;            ///< The source's; on cut faces, one unit is one metre.
  Color color;
  bool interior = false;    ///< On a cut face.
  Index crack = no_index;   ///< As in Shard::crack_of.
  Index detail = no_index;  ///< In ShardMesh::details, if it has one.
};

/// What only some models need at a vertex, kept apart so that the others do not pay for it.
struct VertexDetail {
  Tangent tangent;
  std::array<Vec2f, max_uv_sets - 1> more_uvs{};  ///< As in Mesh.
};

/// A shard as it is drawn.
struct ShardMesh {
  std::vector<Vec3f> positions;  ///< Welded, in the space of the intact model.
  std::vector<ShardVertex> vertices;
  std::vector<Triangle> triangles;    ///< Of `vertices`; sorted by material.
  std::vector<Index> material_of;     ///< Per triangle.
  std::vector<VertexDetail> details;  ///< In any order, and some may be unused.
};

struct ShardMeshes {
  std::vector<ShardMesh> shards;
  std::vector<Material> materials;
  std::vector<Index> interior_of;  ///< Per part: the material of its cut faces.
  bool has_uvs = false;            ///< Whether the source had any.
  bool has_colors = false;
  bool double_sided = false;  ///< The shards are open, so their backs show.
  Index more_uv_sets = 0;     ///< How many of VertexDetail::more_uvs are used.
};

}  // namespace shatter
