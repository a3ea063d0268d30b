#include "simplify/assembly.h"

#include "geometry/box.h"
#include "geometry/point_numbers.h"

namespace shatter {

void carry_detail(ShardVertex& vertex, const ShardMesh& from, ShardMesh& to) {
  if (vertex.detail == no_index) return;
  to.details.push_back(from.details[vertex.detail]);
  vertex.detail = count_of(to.details) - 1;
}

Assembly assemble(const std::vector<ShardMesh>& shards) {
  std::size_t position_count = 0;
  for (const ShardMesh& shard : shards) position_count += shard.positions.size();
  Assembly result{.shard_count = count_of(shards)};
  ShardMesh& whole = result.mesh;
  PointNumbers numbers(position_count);
  Box box;
  for (Index shard = 0; shard < shards.size(); ++shard) {
    const ShardMesh& mesh = shards[shard];
    const Index first = count_of(whole.vertices);
    for (ShardVertex vertex : mesh.vertices) {
      const Vec3f& position = mesh.positions[vertex.position];
      const auto [number, is_new] = numbers.insert(position);
      if (is_new) whole.positions.push_back(position);
      box.add(to_double(position));
      vertex.position = number;
      carry_detail(vertex, mesh, whole);
      whole.vertices.push_back(vertex);
    }
    result.shard_of.resize(whole.vertices.size(), shard);
    for (const auto& [a, b, c] : mesh.triangles)
      whole.triangles.push_back({first + a, first + b, first + c});
    whole.material_of.insert(whole.material_of.end(), mesh.material_of.begin(),
                             mesh.material_of.end());
  }
  result.size = box.size() > 0 ? box.size() : 1;
  for (const Vec3f& position : whole.positions)
    result.points.push_back((to_double(position) - box.centre()) / result.size);
  return result;
}

ShardMesh part_of(const ShardMesh& mesh, const std::vector<Index>& triangles) {
  ShardMesh part;
  TupleNumbers<1> vertices(3 * triangles.size());
  TupleNumbers<1> positions(3 * triangles.size());
  for (const Index t : triangles) {
    part.material_of.push_back(mesh.material_of[t]);
    for (Index& corner : part.triangles.emplace_back(mesh.triangles[t])) {
      const auto [number, is_new] = vertices.insert({corner});
      if (is_new) {
        ShardVertex& vertex = part.vertices.emplace_back(mesh.vertices[corner]);
        const auto [position, is_first] = positions.insert({vertex.position});
        if (is_first) part.positions.push_back(mesh.positions[vertex.position]);
        vertex.position = position;
        carry_detail(vertex, mesh, part);
      }
      corner = number;
    }
  }
  return part;
}

Surface surface_of(const ShardMesh& mesh) {
  Surface surface{.triangles = mesh.triangles};
  surface.positions.reserve(mesh.positions.size());
  for (const Vec3f& position : mesh.positions) surface.positions.push_back(to_double(position));
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) corner = mesh.vertices[corner].position;
  }
  return surface;
}

}  // namespace shatter
