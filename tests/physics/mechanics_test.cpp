// Seeded problems with known answers, on both paths of contacts. Each measures an error in metres.
// The fast path must be right, and never worse than stock Bullet by more than a millimetre.

#include <gmock/gmock.h>

#include "built_scenes.h"
#include "support/solids.h"

namespace shatter::testing {
namespace {

constexpr double plain_friction = 0.6;

/// `error_on` builds and measures the same problem for each path.
void hold_to_bullet(int seeds, double limit,
                    const std::function<double(std::string_view path, Random random)>& error_on) {
  for (int seed = 0; seed < seeds; ++seed) {
    const double fast = error_on("fast", Random(seed));
    EXPECT_LT(fast, limit) << "seed " << seed;
    EXPECT_LT(fast, error_on("bullet", Random(seed)) + 0.001) << "seed " << seed;
  }
}

double farthest_travel(const Simulated& run) {
  double farthest = 0;
  for (Index i = 0; i < run.tracks.shard_count; ++i) {
    farthest = std::max(farthest, run.travel(i, run.last()));
  }
  return farthest;
}

const Surface fine_floor = terrain(6, 24, [](double, double) { return 0; });

const std::array<std::string, 5> floors{
    "ground = 0\n", "ground = 'none'\n[[collider]]\nbox = [[-6, -0.01, -6], [6, 0, 6]]\n",
    "ground = 'none'\n[[collider]]\nbox = [[-500, -50, -500], [500, 0, 500]]\n",
    "ground = 'none'\n[[collider]]\nmesh = 'floor.obj'\n",
    "ground = 'none'\n[[collider]]\nbox = [[-0.5, -1, -6], [0.5, 0, 6]]\n"
    "[[collider]]\nbox = [[0.5, -1, -6], [6, 0, 6]]\n[[collider]]\nbox = [[-6, -1, -6], [-0.5, 0, "
    "6]]"};

TEST(Mechanics, ATileSlidesAsFarAsItsFrictionAllowsOnAnyFloor) {
  for (const std::string& floor : floors) {
    SCOPED_TRACE(floor);
    hold_to_bullet(4, 0.01, [&](std::string_view path, Random random) {
      const double side = random.uniform(0.08, 0.6), speed = random.uniform(2, 7);
      const double angle = random.uniform(0, 2 * pi);
      const Vec3 way{std::cos(angle), 0, std::sin(angle)};
      const Simulated run =
          loose({block_on({}, {side, side * random.uniform(0.02, 0.25), side})}, path,
                fmt::format("frames = 90\nvelocity = [{}, 0, {}]\n{}", way.x * speed, way.z * speed,
                            floor),
                fine_floor);
      return distance(run.centre(run.last()),
                      run.centre(0) + way * (speed * speed / (2 * plain_friction * 9.81)));
    });
  }
}

TEST(Mechanics, FrictionBetweenLoosePiecesIsTheMaterials) {
  const auto slide = [](const std::string& keys) {
    const double angle = std::atan(plain_friction) - radians(2);
    return farthest_travel(
        loose({block_on({}, {3, 0.2, 3}), block_on({0, 0.2, 0}, {0.4, 0.1, 0.4})}, "fast",
              fmt::format("frames = 60\ngravity = [{}, {}, 0]\n{}", 10 * std::sin(angle),
                          -10 * std::cos(angle), keys)));
  };
  EXPECT_LT(slide(""), 0.001);
  EXPECT_GT(slide("loose_friction = 0.6"), 0.5);
}

TEST(Mechanics, ABlockTipsOnlyPastItsTippingAngle) {
  for (const std::string& floor : std::span(floors).first(4)) {
    SCOPED_TRACE(floor);
    const auto lean = [&](std::string_view path, Random random, double degrees_past) {
      const double width = random.uniform(0.1, 0.5), height = width * random.uniform(2.2, 5);
      const double angle = std::atan(width / height) + radians(degrees_past);
      const Simulated run = loose({block_on({}, {width, height, width})}, path,
                                  fmt::format("frames = 150\ngravity = [{}, {}, 0]\n{}",
                                              10 * std::sin(angle), -10 * std::cos(angle), floor),
                                  fine_floor);
      return farthest_travel(run);
    };
    hold_to_bullet(2, 0.001, [&](auto path, Random random) { return lean(path, random, -1); });
    for (const int seed : {0, 1}) EXPECT_GT(lean("fast", Random(seed), 1), 0.1);
  }
}

TEST(Mechanics, ATallStackStands) {
  hold_to_bullet(5, 0.003, [](std::string_view path, Random random) {
    const double side = random.uniform(0.05, 1), height = side * random.uniform(0.1, 1);
    std::vector<Surface> stack;
    for (std::size_t i = 0, count = 15 + random.below(25); i < count; ++i) {
      const double aside = side * random.uniform(-0.03, 0.03);
      stack.push_back(
          transformed(block_on({aside, height * static_cast<double>(i), 0}, {side, height, side}),
                      rotation_about({0, 1, 0}, random.uniform(0, 1))));
    }
    return farthest_travel(
        loose(stack, path, "frames = 120\n" + floors[random.below(4)], fine_floor));
  });
}

TEST(Mechanics, TowersThatTouchStand) {
  hold_to_bullet(3, 0.003, [](std::string_view path, Random random) {
    const double side = random.uniform(0.1, 0.5), height = side * random.uniform(0.4, 1);
    const bool is_bonded = random.below(2) == 0;
    std::vector<Surface> blocks;
    for (int course = 0; course < 18; ++course) {
      for (const double across : {-0.5, 0.5}) {
        const bool turns = is_bonded && course % 2 == 1;
        for (const double along : is_bonded ? std::vector{0.0} : std::vector{-0.5, 0.5}) {
          const Surface block = block_on({across * side, course * height, along * side},
                                         {side, height, is_bonded ? 2 * side : side});
          blocks.push_back(transformed(block, rotation_about({0, 1, 0}, turns ? pi / 2 : 0)));
        }
      }
    }
    return farthest_travel(loose(blocks, path, "frames = 60\n"));
  });
}

TEST(Mechanics, AStackAtRestRidesAFloorThatStartsToMove) {
  for (const std::string path : {"fast", "bullet"}) {
    for (const double rise : {0.1, -0.1}) {
      std::vector<Surface> stack;
      stack.reserve(8);
      for (int i = 0; i < 8; ++i) stack.push_back(block_on({0, 0.2 * i, 0}, {0.2, 0.2, 0.2}));
      const Simulated run =
          loose(stack, path,
                fmt::format(
                    "frames = 150\nground = 'none'\n[[collider]]\nbox = [[-1, -1, -1], [1, 0, 1]]\n"
                    "keys = [{{ time = 1 }}, {{ time = 2, at = [0, {}, 0] }}]",
                    rise - 0.5));
      EXPECT_NEAR(run.bounds(90).max.y, 1.6 + rise / 2, 0.01) << path << rise;
      EXPECT_NEAR(farthest_travel(run), std::abs(rise), 0.01) << path << rise;
    }
  }
}

TEST(Mechanics, LightBlocksCarryOneAThousandTimesAsHeavy) {
  hold_to_bullet(6, 0.002, [](std::string_view path, Random random) {
    const double side = random.uniform(0.05, 0.4), drop = side * random.uniform(0, 0.5);
    const double wide = side * std::cbrt(2 * random.uniform(50, 1000));
    std::vector<Surface> solids{block_on({0, side + drop, 0}, {wide, wide / 2, wide})};
    for (const double x : {-0.35, 0.35}) {
      for (const double z : {-0.35, 0.35}) {
        solids.push_back(block_on({x * wide, 0, z * wide}, {side, side, side}));
      }
    }
    const Simulated run = loose(solids, path, "frames = 90\n");
    return std::abs(run.tracks.pose(run.last(), 0).position.y - side - wide / 4);
  });
}

TEST(Mechanics, ThinPlatesLandOnThinPlatesAndStayOnTop) {
  for (const std::string& floor : std::span(floors).first(4)) {
    SCOPED_TRACE(floor);
    hold_to_bullet(3, 0.001, [&](std::string_view path, Random random) {
      const double thick = random.uniform(0.002, 0.01), gap = random.uniform(0.02, 0.3);
      std::vector<Surface> plates;
      plates.reserve(4);
      for (int i = 0; i < 4; ++i) {
        plates.push_back(transformed(block_on({0, gap * (i + 1), 0}, {0.5 - 0.05 * i, thick, 0.5}),
                                     rotation_about({0, 1, 0}, random.uniform(0, 1))));
      }
      const Simulated run = loose(plates, path, "frames = 80\n" + floor, fine_floor);
      double error = 0;
      for (Index i = 0; i < 4; ++i) {
        error = std::max(error, std::abs(run.tracks.pose(79, i).position.y - thick * (i + 0.5)));
      }
      return error;
    });
  }
}

}  // namespace
}  // namespace shatter::testing
