#include "scene/flip_slivers.h"

#include <gmock/gmock.h>

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;

/// A sliver on top of a plump triangle, with UVs that follow the positions.
ShardMesh sliver_and_neighbour() {
  ShardMesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0.3F, 0.01F, 0}, {0.6F, -1, 0}},
                 .triangles = {{0, 1, 2}, {1, 0, 3}},
                 .material_of = {0, 0}};
  for (Index i = 0; i < 4; ++i)
    mesh.vertices.push_back({i, {0, 0, 1}, {mesh.positions[i].x, mesh.positions[i].y}});
  return mesh;
}

TEST(FlipSlivers, TurnsTheLongEdge) {
  ShardMesh mesh = sliver_and_neighbour();
  flip_slivers(mesh);
  EXPECT_THAT(mesh.triangles, ElementsAre(Triangle{2, 0, 3}, Triangle{3, 1, 2}));
}

TEST(FlipSlivers, LeavesAnEdgeThatTheShapeOrTheLookNeeds) {
  std::vector meshes(3, sliver_and_neighbour());
  meshes[0].positions[3].z = 0.1F;
  meshes[1].vertices[2].uv.x = 0.9F;
  meshes[2].material_of[1] = 1;
  for (ShardMesh& mesh : meshes) {
    flip_slivers(mesh);
    EXPECT_EQ(mesh.triangles, sliver_and_neighbour().triangles);
  }
}

}  // namespace
}  // namespace shatter::testing
