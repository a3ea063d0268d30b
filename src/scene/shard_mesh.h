#pragma once

#include <array>
#include <cstdint>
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
  Index blend = no_index;   ///< If it bends: its place in ShardMeshes::blends, plus `first_blend`.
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

/// A shard whose pose a vertex follows in part.
struct Influence {
  static constexpr int full_weight = 127;

  Index shard = 0;
  int weight = 0;
  Index bond = no_index;  ///< The one whose tearing parts it from the vertex's own shard, if any.

  /// To the shard's middle from that of them all, in units of 2^Blend::arm_exponent. The vertex is
  /// drawn toward where those middles go, which rounds off a kink.
  std::array<std::int8_t, 3> arm{};

  friend auto operator<=>(const Influence&, const Influence&) = default;  // NOLINT(*-nullptr)
};

/// How a vertex near a bent bond moves.
struct Blend {
  static constexpr std::size_t most_influences = 64;

  Index crack = no_index;             ///< That hides it.
  std::vector<Influence> influences;  ///< In the order of their shards. Its own is among them.
  int arm_exponent = 0;

  friend auto operator<=>(const Blend&, const Blend&) = default;  // NOLINT(*-nullptr)
};

struct ShardMeshes {
  std::vector<ShardMesh> shards;
  std::vector<Material> materials;
  std::vector<Index> interior_of;  ///< Per part: the material of its cut faces.
  bool has_uvs = false;            ///< Whether the source had any.
  bool has_colors = false;
  bool double_sided = false;  ///< The shards are open, so their backs show.
  Index more_uv_sets = 0;     ///< How many of VertexDetail::more_uvs are used.

  std::vector<Blend> blends;  ///< Empty unless something bends.
  Index first_blend = 0;      ///< Blends are numbered on from the cracks, since U names either.

  /// The TEXCOORD set of the merged GLB that the shader needs beside the shard's number.
  [[nodiscard]] int lookup_set() const {
    return blends.empty() ? 2 : 3 + static_cast<int>(more_uv_sets);
  }
};

}  // namespace shatter
