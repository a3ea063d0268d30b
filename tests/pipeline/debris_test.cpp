#include "../fracture/cutting.h"
#include "base/fail.h"
#include "geometry/convex_hull.h"
#include "parted.h"
#include "pipeline/break_up.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;

const Surface cube = box_surface({{0, 0, 0}, {1, 1, 1}});
const Surface plate = box_surface({{0, 0, 0}, {2, 1, 0.01}});

Fracture broken(const Surface& surface, const std::vector<FractureLevel>& levels,
                const CutContext& context = {}) {
  Warnings warnings;
  return break_up(Solid{{surface}}, levels, context, warnings);
}

std::vector<const Shard*> largest_first(const Fracture& fracture) {
  std::vector<const Shard*> shards;
  for (const Shard& shard : fracture.shards) shards.push_back(&shard);
  std::ranges::sort(shards, std::greater(), [](const Shard* shard) { return shard->mass.volume; });
  return shards;
}

/// The count above a mass falls as its power -exponent, between the 5th and 80th percentile.
double size_exponent(const Fracture& fracture) {
  const std::vector<const Shard*> shards = largest_first(fracture);
  const std::size_t large = shards.size() / 20, small = 4 * shards.size() / 5;
  return std::log(static_cast<double>(small) / static_cast<double>(large)) /
         std::log(shards[large - 1]->mass.volume / shards[small - 1]->mass.volume);
}

TEST(Natural, SizesFollowThePowerLawOfSolidsAndOfPlates) {
  const Surface tilted = transformed(plate, rotation_about(normalized(Vec3{1, 1, 0}), 0.8));
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    for (const auto& [surface, least, most] : {std::tuple{cube, 0.5, 0.85},
                                               {lumpy_ring(8), 0.5, 0.85},
                                               {sponge(), 0.5, 0.85},
                                               {plate, 0.35, 0.7},
                                               {tilted, 0.35, 0.7}}) {
      const Fracture fracture = broken(surface, cells(200, Pattern::natural), {.seed = seed});
      EXPECT_THAT(fracture.shards.size(), AllOf(Ge(180), Le(230))) << seed;
      EXPECT_THAT(size_exponent(fracture), AllOf(Ge(least), Le(most))) << seed;
      expect_partition(fracture, 1e-6);
    }
  }
}

TEST(Natural, MostOfTheLargeFragmentsOfACubeAreConcave) {
  const Fracture fracture = broken(cube, cells(200, Pattern::natural));
  const std::vector<const Shard*> shards = largest_first(fracture);
  const auto is_concave = [](const Shard* shard) {
    return volume_of(convex_hull(shard->piece.surface.positions, 1e-9, 255)) >
           1.1 * shard->mass.volume;
  };
  EXPECT_GE(std::ranges::count_if(std::span(shards).first(10), is_concave), 8);
}

TEST(Natural, FragmentsAreFinestNearTheHit) {
  const Vec3 hit{0.4, 0.5, 0.01};
  const Fracture fracture =
      broken(plate, {{.pattern = {.pattern = Pattern::natural, .shards = 300, .at = hit}}});
  const auto count_near = [&](const Vec3& point) {
    return std::ranges::count_if(fracture.shards, [&](const Shard& shard) {
      return distance(shard.mass.centre, point) < 0.3;
    });
  };
  EXPECT_GT(count_near(hit), 2 * count_near({1.6, 0.5, 0}));
}

TEST(Natural, ADumbbellPartsAtItsNeck) {
  const Surface dumbbell = blocks(12, [](int x, int y, int z) {
    return y < 5 && z < 5 && (x < 5 || x >= 7 || (y == 2 && z == 2));
  });
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    for (const Shard& shard :
         broken(dumbbell, cells(12, Pattern::natural), {.seed = seed}).shards) {
      const Box box = bounds_of(shard.piece.surface.positions);
      EXPECT_FALSE(box.min.x < 4.9 && box.max.x > 7.1) << seed;
    }
  }
}

TEST(Natural, AShellBreaksAcrossItsWall) {
  Surface shell = sphere_surface({{}, 0.97});
  flip(shell);
  append(shell, sphere_surface({{}, 1}));
  double area = 0, along_wall = 0;
  for (const Bond& bond : broken(shell, cells(150, Pattern::natural)).bonds) {
    area += bond.area;
    if (std::abs(dot(bond.normal, normalized(bond.centre))) > 0.7) along_wall += bond.area;
  }
  EXPECT_LT(along_wall, 0.05 * area);
}

TEST(Natural, WorksWithNoiseLevelsAndARegion) {
  std::vector<FractureLevel> levels = cells(12, Pattern::natural);
  levels.push_back(cells(6, Pattern::natural)[0]);
  levels[0].pattern.noise = NoiseOptions{.max_triangles = 8000};
  const Fracture rough = broken(cube, levels);
  EXPECT_THAT(rough.shards.size(), AllOf(Ge(55), Le(100)));
  expect_partition(rough, 1e-5);

  levels = cells(40, Pattern::natural);
  levels[0].pattern.within = Zone{.sphere = Sphere{{1, 1, 1}, 0.5}};
  const Fracture corner = broken(cube, levels);
  EXPECT_GT(corner.shards.size(), 30U);
  EXPECT_GT(largest_first(corner)[0]->mass.volume, 0.85);
  expect_partition(corner, 1e-6);
}

TEST(Natural, AnySmallCountGivesAboutThatMany) {
  for (int count = 1; count <= 12; ++count) {
    const auto made =
        static_cast<double>(broken(cube, cells(count, Pattern::natural)).shards.size());
    EXPECT_NEAR(made, count, 0.34 * count) << count;
  }
}

TEST(Chips, AreAboutAsManyAsAskedHoldLittleAndLoseNothing) {
  for (const Surface& surface : {cube, plate, lumpy_ring(8)}) {
    for (const int count : {200, 1500}) {
      const Fracture fracture = broken(surface, cells(40), {.chips = ChipOptions{count}});
      double volume = 0;
      for (const Shard& shard : fracture.shards) volume += shard.chip ? shard.mass.volume : 0;
      EXPECT_LE(std::abs(std::ranges::count(fracture.shards, true, &Shard::chip) - count),
                count / 10);
      EXPECT_LT(volume, 0.05 * volume_of(surface));
      expect_partition(fracture, 1e-6);
    }
  }
}

TEST(Chips, LieWhereCracksMeetTheSurface) {
  const Fracture fracture =
      broken(cube, cells(2, Pattern::slices), {.chips = ChipOptions{40, 0.04}});
  int on_the_crack = 0;
  for (const Shard& shard : fracture.shards) {
    if (!shard.chip) continue;
    const Vec3 from_middle = abs_each(shard.mass.centre - Vec3{0.5, 0.5, 0.5});
    EXPECT_GT(from_middle[max_axis(from_middle)], 0.45);
    if (from_middle.x < 0.05) ++on_the_crack;
  }
  EXPECT_GE(on_the_crack, 32);
}

TEST(Chips, SpareWhatIsDuctileAndSaySo) {
  PartedScene scene;
  scene.add("steel", cube, cells(5)).part.substance.ductility = 90;
  scene.context.chips = ChipOptions{};
  EXPECT_EQ(scene.broken().shards.size(), 5U);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("only brittle parts")));
}

TEST(NoiseBudget, HoldsOnAThinSlabAndSaysWhatItWouldNeed) {
  const Surface slab = box_surface({{0, 0, 0}, {10, 0.25, 5}});
  const auto triangles_with = [&](std::optional<NoiseOptions> noise, Warnings& warnings) {
    const std::vector<FractureLevel> levels{{.pattern = {.shards = 100, .noise = noise}}};
    std::size_t count = 0;
    for (const Shard& shard : break_up(Solid{{slab}}, levels, {}, warnings).shards) {
      count += shard.piece.origins.size();
    }
    return count;
  };
  Warnings warnings;
  const std::size_t flat = triangles_with({}, warnings);
  EXPECT_THAT(triangles_with(NoiseOptions{.max_triangles = 14'000}, warnings),
              AllOf(Ge(2 * flat), Le(14'012)));
  EXPECT_THAT(warnings, ::testing::IsEmpty());
  EXPECT_EQ(triangles_with(NoiseOptions{.max_triangles = 1000}, warnings), flat);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("noise is left out, since max_triangles is 1000")));
}

TEST(Levels, ARegionThatMissesOnlyTheNearShardsIsNotSaidToMissTheModel) {
  std::vector<FractureLevel> levels{cells(30)[0], cells(2, Pattern::slices)[0]};
  levels[1].pattern.within = Zone{.sphere = Sphere{{1, 1, 1}, 0.1}};
  levels[1].near = Zone{.sphere = Sphere{{0, 0, 0}, 0.1}};
  EXPECT_THAT([&] { (void)broken(cube, levels); },
              ::testing::ThrowsMessage<Error>(HasSubstr("none of the shards that pass its near")));
}

}  // namespace
}  // namespace shatter::testing
