#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "geometry/shapes.h"
#include "sampling/sample_mesh.h"
#include "shatter/error.h"

namespace shatter {
namespace {

double chi_square(const std::vector<double>& counts, const std::vector<double>& shares) {
  const double each = std::accumulate(counts.begin(), counts.end(), 0.0) /
                      std::accumulate(shares.begin(), shares.end(), 0.0);
  double sum = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    sum += std::pow(counts[i] - each * shares[i], 2) / (each * shares[i]);
  }
  return sum;
}

/// Chance passes this once in a thousand trials with 16 bins, which leave 15 degrees of freedom.
constexpr double chi_square_limit = 37.7;

/// A unit square in the XY plane, whose UVs are its X and Y and whose red is its X.
Mesh sampled_square() {
  Mesh mesh{.surface = {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}}};
  for (const Triangle& triangle : mesh.surface.triangles) {
    for (const Index corner : triangle) {
      const Vec3f at = to_float(mesh.surface.positions[corner]);
      mesh.uvs.push_back({at.x, at.y});
      mesh.colors.push_back({at.x, 0, 0, 1});
    }
  }
  return mesh;
}

std::vector<Vec3> sampled_positions(const Mesh& mesh, const SampleOptions& options) {
  std::vector<Vec3> positions;
  for (const SurfaceSample& sample : sample_mesh(mesh, options, 7).points) {
    positions.push_back(position_of(mesh.surface, sample));
  }
  return positions;
}

/// How many fall in each cell of a 4 by 4 grid over the unit square, bottom row first.
std::vector<double> grid_counts(const std::vector<Vec3>& positions) {
  std::vector<double> counts(16);
  const auto cell = [](double x) { return std::min(static_cast<int>(4 * x), 3); };
  for (const Vec3& at : positions) ++counts[cell(at.x) + 4 * cell(at.y)];
  return counts;
}

double closest_pair(const std::vector<Vec3>& positions) {
  double closest = infinity;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      closest = std::min(closest, distance(positions[i], positions[j]));
    }
  }
  return closest;
}

void expect_refusal(const Mesh& mesh, const SampleOptions& options, ErrorKind kind,
                    const std::string& words) {
  try {
    (void)sample_mesh(mesh, options, 1);
    ADD_FAILURE() << "no error about " << words;
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), kind);
    EXPECT_THAT(error.what(), ::testing::HasSubstr(words));
  }
}

}  // namespace

TEST(Sampling, FollowsAreasThatDifferAThousandfoldWhereChoosingByIndexFails) {
  Surface surface;
  std::vector<double> areas;
  for (int t = 0; t < 16; ++t) {
    areas.push_back(std::pow(1000.0, t * 7 % 16 / 15.0));
    append(surface, {{{0, 0, 1.0 * t}, {2, 0, 1.0 * t}, {0, areas.back(), 1.0 * t}}, {{0, 1, 2}}});
  }
  std::vector<double> by_area(16);
  std::vector<double> by_index(16);
  Random random(3);
  for (const SurfaceSample& sample : SurfaceSampler(surface).draw(200'000, random)) {
    ++by_area[sample.triangle];
    ++by_index[random.below(16)];
  }
  EXPECT_LT(chi_square(by_area, areas), chi_square_limit);
  EXPECT_GT(chi_square(by_index, areas), 1000 * chi_square_limit);
}

TEST(Sampling, IsUniformInsideATriangle) {
  // Lines at the quarters of each side cut it into 16 equal triangles.
  std::vector<double> counts(16);
  Random random(4);
  for (int i = 0; i < 100'000; ++i) {
    const SurfaceSample sample = sample_in_triangle(0, random);
    ASSERT_TRUE(sample.b1 >= 0 && sample.b2 >= 0 && sample.b1 + sample.b2 <= 1);
    const int column = static_cast<int>(4 * sample.b1);
    const int row = static_cast<int>(4 * sample.b2);
    const int upper = static_cast<int>(4 * (sample.b1 + sample.b2)) - column - row;
    ++counts.at(row * (8 - row) + 2 * column + upper);
  }
  EXPECT_LT(chi_square(counts, std::vector<double>(16, 1)), chi_square_limit);
}

TEST(Sampling, NeverChoosesADegenerateTriangle) {
  const Surface surface{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.1, 0.2, 0.3}, {0.3, 0.6, 0.9}},
                        {{0, 0, 1}, {0, 1, 2}, {0, 3, 4}, {0, 2, 1}, {2, 2, 2}}};
  const SurfaceSampler sampler(surface);
  EXPECT_EQ(sampler.total(), 1);
  EXPECT_EQ(sampler.triangle_at(0), 1U);
  EXPECT_EQ(sampler.triangle_at(std::nextafter(0.5, 0.0)), 1U);
  EXPECT_EQ(sampler.triangle_at(0.5), 3U);
  EXPECT_EQ(sampler.triangle_at(std::nextafter(1.0, 0.0)), 3U);
}

TEST(Sampling, GivesTheSamePointsOnAnyThreadsAndExtendsThemForALargerCount) {
  const Mesh mesh{.surface = sphere_surface({{}, 1})};
  std::vector<SurfaceSample> alone;
  with_threads(1, [&] { alone = sample_mesh(mesh, {.count = 40'000}, 9).points; });
  std::vector<SurfaceSample> more = sample_mesh(mesh, {.count = 50'000}, 9).points;
  more.resize(alone.size());
  EXPECT_TRUE(alone == more);
  EXPECT_FALSE(alone == sample_mesh(mesh, {.count = 40'000}, 10).points);
}

TEST(Sampling, FollowsAVertexColourAcrossEachTriangle) {
  const SampleOptions options{
      .count = 50'000, .weight_by_color = true, .weight_channel = ColorChannel::red};
  const std::vector<double> shares{1, 3, 5, 7, 1, 3, 5, 7, 1, 3, 5, 7, 1, 3, 5, 7};
  EXPECT_LT(chi_square(grid_counts(sampled_positions(sampled_square(), options)), shares),
            chi_square_limit);
}

TEST(Sampling, FollowsATextureWithItsTopRowAtTheTop) {
  SampleOptions options{.count = 50'000};
  options.weight_map.content = WeightMap(2, 2, {10, 40, 120, 250});
  const std::vector<double> shares{120, 120, 250, 250, 120, 120, 250, 250,
                                   10,  10,  40,  40,  10,  10,  40,  40};
  EXPECT_LT(chi_square(grid_counts(sampled_positions(sampled_square(), options)), shares),
            chi_square_limit);
}

TEST(Sampling, FillsTheOneLitTexelOfALargeTextureThatRepeats) {
  Mesh mesh = sampled_square();
  for (Vec2f& uv : mesh.uvs) uv = {uv.x - 2.5F, uv.y + 3};
  std::vector<std::uint8_t> texels(1000 * 700);
  texels[100 * 1000 + 123] = 1;
  SampleOptions options{.count = 20'000};
  options.weight_map.content = WeightMap(1000, 700, texels);

  std::vector<Vec3> in_texel = sampled_positions(mesh, options);
  for (Vec3& at : in_texel) at = {at.x * 1000 - 623, at.y * 700 - 599, 0};
  const Box texel = Box{{}, {1, 1, 0}}.padded(1e-3);
  ASSERT_TRUE(texel.contains(bounds_of(in_texel).min) && texel.contains(bounds_of(in_texel).max));
  EXPECT_LT(chi_square(grid_counts(in_texel), std::vector<double>(16, 1)), chi_square_limit);
}

TEST(Sampling, BlueNoiseKeepsPointsApart) {
  const double lattice_spacing = std::sqrt(2 / std::sqrt(3.0) / 1000);
  const std::vector<Vec3> even =
      sampled_positions(sampled_square(), {.count = 1000, .blue_noise = true});
  ASSERT_EQ(even.size(), 1000U);
  EXPECT_GT(closest_pair(even), 0.6 * lattice_spacing);
  EXPECT_LT(closest_pair(sampled_positions(sampled_square(), {.count = 1000})),
            0.1 * lattice_spacing);
}

TEST(Sampling, BlueNoiseKeepsTheWeights) {
  SampleOptions options{.count = 2000, .blue_noise = true};
  options.weight_map.content = WeightMap(2, 1, {60, 240});
  const std::vector<Vec3> positions = sampled_positions(sampled_square(), options);
  const auto left = std::ranges::count_if(positions, [](const Vec3& at) { return at.x < 0.5; });
  EXPECT_NEAR(static_cast<double>(left), 400, 30);
}

TEST(Sampling, BlueNoiseGivesBothSidesOfAThinWallTheirShare) {
  Mesh mesh{.surface = box_surface({{0, 0, 0}, {1, 1, 1e-4}})};
  append(mesh.surface, box_surface({{2, 0, 0}, {3, 1, 1}}));
  const std::vector<Vec3> positions = sampled_positions(mesh, {.count = 4000, .blue_noise = true});
  const auto thin = std::ranges::count_if(positions, [](const Vec3& at) { return at.x < 1.5; });
  EXPECT_NEAR(static_cast<double>(thin), 1000, 60);
}

TEST(Sampling, KeepsToTheChosenMaterials) {
  Mesh mesh = sampled_square();
  mesh.materials = {{.name = "stone"}, {.name = "moss"}};
  mesh.material_of = {0, 1};
  const MeshSamples samples = sample_mesh(mesh, {.count = 500, .materials = {"moss"}}, 1);
  EXPECT_EQ(samples.area, 0.5);
  EXPECT_EQ(std::ranges::count(samples.points, 1U, &SurfaceSample::triangle), 500);
  expect_refusal(mesh, {.materials = {"mos"}}, ErrorKind::request, R"("stone", "moss")");
}

TEST(Sampling, OrdersFromAPointFromAUvOrAlongAnAxis) {
  const Mesh mesh = sampled_square();
  const auto expect_order = [&](const SampleOptions& options, auto measure) {
    const MeshSamples samples = sample_mesh(mesh, options, 1);
    EXPECT_TRUE(std::ranges::is_sorted(samples.distances));
    for (int i = 0; i < options.count; ++i) {
      const Vec3 at = position_of(mesh.surface, samples.points.at(i));
      ASSERT_NEAR(samples.distances.at(i), measure(at), 1e-6);
    }
  };
  expect_order({.count = 300, .order_from = Vec3{1, 0, 2}}, [](const Vec3& at) {
    return distance(at, {1, 0, 2});
  });
  expect_order({.count = 300, .order_from_uv = Vec2{0.5, 0.25}}, [](const Vec3& at) {
    return distance(at, {0.5, 0.25, 0});
  });
  expect_order({.count = 300, .order_along = Vec3{0, -5, 0}}, [](const Vec3& at) { return -at.y; });
}

TEST(Sampling, MergesTheJointsOfThreeCornersIntoTheStrongestFour) {
  Mesh mesh = sampled_square();
  mesh.skin = {{{1, 2}, {0.5F, 0.5F}}, {{2, 3}, {0.6F, 0.4F}}, {{4, 5}, {0.8F, 0.2F}}, {}};
  const SkinWeights skin = skin_at(mesh, {0, 0.25F, 0.25F});
  EXPECT_THAT(skin.joints, ::testing::ElementsAre(2, 1, 4, 3));
  const std::array expected{0.4F / 0.95F, 0.25F / 0.95F, 0.2F / 0.95F, 0.1F / 0.95F};
  EXPECT_THAT(skin.weights, ::testing::Pointwise(::testing::FloatNear(1e-6F), expected));
}

TEST(Sampling, SaysWhyThereIsNowhereToPutPoints) {
  const Mesh line{.surface = {{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 1, 2}}}};
  expect_refusal(line, {}, ErrorKind::input, "no area");
  expect_refusal(line, {.weight_by_color = true}, ErrorKind::request, "has none");
  expect_refusal(line, {.order_from_uv = Vec2{}}, ErrorKind::request, "no UVs");

  Mesh square = sampled_square();
  expect_refusal(square, {.count = max_samples + 1}, ErrorKind::request, "10000000");
  expect_refusal(square, {.weight_by_color = true, .weight_channel = ColorChannel::blue},
                 ErrorKind::input, "weight is zero");

  // The lit texel borders on the part of the texture that the mesh uses, but lies outside it.
  SampleOptions unlit;
  unlit.weight_map.content = WeightMap(2, 1, {0, 255});
  for (Vec2f& uv : square.uvs) uv.x /= 2;
  expect_refusal(square, unlit, ErrorKind::input, "weight is zero");
}

}  // namespace shatter
