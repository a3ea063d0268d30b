#pragma once

#include <array>
#include <vector>

#include "scene/shard_mesh.h"

namespace shatter {

/// All the shards in one mesh, in which every copy of a seam has the same points. Vertices are not
/// shared between shards, and triangles are in the order of their shards.
struct Assembly {
  ShardMesh mesh;
  std::vector<Index> shard_of;  ///< Per vertex.
  std::vector<Vec3> points;     ///< Per position: about the middle, and in units of `size`.
  double size = 0;
  Index shard_count = 0;

  [[nodiscard]] Index point_of(Index vertex) const { return mesh.vertices[vertex].position; }
  [[nodiscard]] Index shard_of_face(Index face) const { return shard_of[mesh.triangles[face][0]]; }
  [[nodiscard]] Triangle points_of(Index face) const {
    const auto& [a, b, c] = mesh.triangles[face];
    return {point_of(a), point_of(b), point_of(c)};
  }
  [[nodiscard]] std::array<Vec3, 3> corners(Index face) const {
    const auto [a, b, c] = points_of(face);
    return {points[a], points[b], points[c]};
  }
};

[[nodiscard]] Assembly assemble(const std::vector<ShardMesh>& shards);

/// For a vertex that is copied from one mesh to another: copies its detail too, if it has one.
void carry_detail(ShardVertex& vertex, const ShardMesh& from, ShardMesh& to);

/// A mesh of some of the triangles of `mesh`, in this order, with only the vertices that they use.
[[nodiscard]] ShardMesh part_of(const ShardMesh& mesh, const std::vector<Index>& triangles);

/// The bare triangles.
[[nodiscard]] Surface surface_of(const ShardMesh& mesh);

}  // namespace shatter
