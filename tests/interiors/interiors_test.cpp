#include <gmock/gmock.h>

#include "fracture/shard_meshes.h"
#include "geometry/shapes.h"
#include "image/decode.h"
#include "interiors/detail_maps.h"
#include "interiors/tiling_noise.h"
#include "pipeline/break_up.h"

namespace shatter::testing {
namespace {

/// The mean difference in one channel between each pixel of a line and its neighbour.
double step_across(const Image& image, int line, bool in_x, int channel) {
  const int side = image.width;
  double sum = 0;
  for (int i = 0; i < side; ++i) {
    const int next = (line + 1) % side;
    sum += std::abs((in_x ? image.pixel(line, i) : image.pixel(i, line))[channel] -
                    (in_x ? image.pixel(next, i) : image.pixel(i, next))[channel]);
  }
  return sum / side;
}

double mean_step(const Image& image, bool in_x, int channel) {
  double sum = 0;
  for (int line = 0; line < image.width; ++line) sum += step_across(image, line, in_x, channel);
  return sum / image.width;
}

ShardMeshes halves_of(Mesh mesh, const Part& part, const Vec3& axis) {
  Warnings warnings;
  const std::vector<FractureLevel> levels{
      {.pattern = {.pattern = Pattern::slices, .shards = 2, .axis = axis}}};
  return shard_meshes(break_up(Solid{std::move(mesh)}, levels, {.part = part}, warnings));
}

TEST(TilingNoise, RepeatsEveryUnit) {
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    const Vec2 at{random.uniform(), random.uniform()};
    for (const Vec2 shift : {Vec2{1, 0}, Vec2{0, -1}}) {
      EXPECT_NEAR(tiling_fractal(at, 5, 9, 3, 1), tiling_fractal(at + shift, 5, 9, 3, 1), 1e-9);
      EXPECT_EQ(tiling_cells(at, 7, 1).bits, tiling_cells(at + shift, 7, 1).bits);
    }
  }
}

TEST(DetailMaps, EachHasReliefAndNoSeam) {
  for (std::size_t kind = 1; kind < interior_detail_names.size(); ++kind) {
    const DetailMaps maps = detail_maps(static_cast<InteriorDetail>(kind), 256);
    EXPECT_GT(mean_step(maps.normal, false, 1), 1) << kind;
    for (const bool in_x : {true, false}) {
      EXPECT_LT(step_across(maps.color, 255, in_x, 0), 2 * mean_step(maps.color, in_x, 0) + 1)
          << kind;
    }
  }
}

TEST(DetailMaps, GrainRunsAlongU) {
  const Image color = detail_maps(InteriorDetail::grain, 256).color;
  EXPECT_GT(mean_step(color, false, 2), 3 * mean_step(color, true, 2));
}

TEST(DetailMaps, LeaveTheMaterialAsBrightAsItWas) {
  Material material{.color = {0.4F, 0.3F, 0.2F, 1}};
  add_detail(material, InteriorDetail::clay);
  const Image map = decode_image(material.color_map.bytes).value();
  double green = 0;
  for (int i = 0; i < map.width; ++i)
    green += std::pow(map.pixel(i, i)[1] / 255.0, 2.2) / map.width;
  EXPECT_NEAR(green * material.color.g, 0.3, 0.015);
  EXPECT_TRUE(decode_image(material.normal_map.bytes));
}

TEST(CutFaces, HaveTheirUAlongThePlank) {
  const ShardMeshes meshes =
      halves_of({box_surface({{0, 0, 0}, {0.2, 3, 0.1}})}, {.has_grain = true}, {1, 0, 0});
  int seen = 0;
  for (const ShardVertex& vertex : meshes.shards[0].vertices) {
    if (!vertex.interior) continue;
    EXPECT_NEAR(vertex.uv.x, meshes.shards[0].positions[vertex.position].y, 1e-6);
    ++seen;
  }
  EXPECT_GE(seen, 4);
}

TEST(CutFaces, BlendTowardTheColourOfTheNearestSurface) {
  Mesh mesh{box_surface({{0, 0, 0}, {1, 1, 1}})};
  mesh.materials[0].color = {0.5F, 1, 1, 1};
  for (std::size_t t = 0; t < mesh.surface.triangles.size(); ++t) {
    for (const Vec3& corner : mesh.surface.corners(t)) {
      mesh.colors.push_back({1, static_cast<float>(corner.y), 0, 1});
    }
  }
  Part part{.surface_color = 0.5};
  part.interior.color = {0, 0, 1, 1};
  const ShardMeshes meshes = halves_of(mesh, part, {1, 0, 0});
  EXPECT_EQ(meshes.materials[meshes.interior_of[0]].color, Color{});
  for (const ShardVertex& vertex : meshes.shards[0].vertices) {
    if (!vertex.interior) continue;
    EXPECT_NEAR(vertex.color.r, 0.25, 1e-6);
    EXPECT_NEAR(vertex.color.g, meshes.shards[0].positions[vertex.position].y / 2, 1e-6);
    EXPECT_NEAR(vertex.color.b, 0.5, 1e-6);
  }
}

}  // namespace
}  // namespace shatter::testing
