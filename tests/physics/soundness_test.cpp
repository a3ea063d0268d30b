// Nothing sinks or falls through, and a bake says so when something does.

#include <gmock/gmock.h>

#include "base/parallel.h"
#include "built_scenes.h"
#include "support/solids.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Soundness soundness_of(const Simulated& run) { return run.soundness.value_or(Soundness{-1, 99}); }

double hills(double x, double z) { return 0.1 * std::sin(2 * x) * std::cos(3 * z) - 0.11; }

Simulated thrown_pane(int seed, const std::string& tables, const Surface& floor) {
  return built({{"pane", block_on({}, {1, 1, 0.003 + 0.002 * seed})}},
               fmt::format("seed = {}\n[[fracture]]\nshards = 40\n[simulation]\nframes = 60\n"
                           "ground = 'none'\nvelocity = [0, {}, 0]\nspin = [60, 0, 0]\n{}",
                           seed, -6 * seed, tables),
               floor);
}

TEST(Soundness, NoPieceOfAPaneGetsThroughAThinFloorOrATerrain) {
  const std::string mesh = "[[collider]]\nmesh = 'floor.obj'";
  const auto level = [](double, double) { return 0; };
  for (int seed = 0; seed < 4; ++seed) {
    for (const Simulated& run :
         {thrown_pane(seed, "[[collider]]\nbox = [[-40, -0.01, -40], [40, 0, 40]]", {}),
          thrown_pane(seed, mesh, terrain(40, 1, level))}) {
      EXPECT_LT(deepest_dip(run.fracture, run.tracks), 0.002) << seed;
      EXPECT_EQ(soundness_of(run).lost, 0U);
    }
    const Simulated run = thrown_pane(seed, mesh, terrain(20, 160, hills));
    for (Index i = 0; i < run.tracks.shard_count; ++i) {
      const Vec3 at = run.tracks.pose(run.last(), i).position;
      EXPECT_GT(at.y, hills(at.x, at.z) - 0.015) << seed;  // The triangles cut the hills short.
    }
  }
}

TEST(Soundness, ABodyThatStartsAroundAMeshIsNotDraggedThroughIt) {
  for (int seed = 1; seed <= 4; ++seed) {
    for (const std::string keys : {"", "keys = [{ time = 0 }, { time = 0.5, at = [0, 2, 0] }]"}) {
      const Simulated run =
          built({{"block", block_on({}, {1, 1, 1})}},
                fmt::format("seed = {}\n[[fracture]]\nshards = 60\n[bonds]\nstrength = 1e3\n"
                            "[simulation]\nframes = 40\nground = 'none'\nvelocity = [6, -5, 0]\n"
                            "spin = [900, 0, 500]\n[[collider]]\nmesh = 'floor.obj'\n{}",
                            seed, keys),
                block_on({0, 0.25, 0}, {0.5, 0.5, 0.5}));
      EXPECT_EQ(soundness_of(run).lost, 0U) << seed << keys;
    }
  }
}

TEST(Soundness, StockBulletReportsWhatItLoses) {
  const Simulated run = thrown_pane(3, "contacts = 'bullet'\n[[collider]]\nmesh = 'floor.obj'",
                                    terrain(40, 1, [](double, double) { return 0; }));
  Index below = 0;
  for (Index i = 0; i < 40; ++i) below += run.tracks.pose(run.last(), i).position.y < 0 ? 1 : 0;
  ASSERT_GT(below, 0U);
  EXPECT_EQ(soundness_of(run).lost, below);
  EXPECT_THAT(run.warnings, Contains(HasSubstr("passed through collider.0, from frame")));
}

TEST(Soundness, TheDeepestOverlapIsThatOfTheShapes) {
  // A press stops 0.3 m short of the cube's height.
  const Simulated run = cube_with(1,
                                  "[simulation]\nframes = 70\n[[collider]]\n"
                                  "box = [[-2, 1, -2], [2, 3, 2]]\n"
                                  "keys = [{ time = 0 }, { time = 1, at = [0, 1.7, 0] }]");
  EXPECT_NEAR(soundness_of(run).max_penetration, 0.3, 0.02);
  EXPECT_THAT(run.warnings, Contains(AllOf(HasSubstr("shard 0 is"), HasSubstr("inside collider.0"),
                                           HasSubstr("at frame"))));
  EXPECT_LT(soundness_of(cube_with(1, "")).max_penetration, 1e-4);
}

TEST(Soundness, ABallOfAnyMassRestsOnACollider) {
  for (const std::string path : {"fast", "bullet"}) {
    const Simulated run = simulated(
        "input = 'cube.obj'\nmodel.scale = 0.02\n[hold]\n[simulation]\nframes = 30\n"
        "ground = 'none'\ncontacts = '" +
        path +
        "'\n[[collider]]\nbox = [[-5, -1, -5], [5, 0, 5]]\n"
        "[[projectile]]\nradius = 0.5\nmass = 5e6\nat = [3, 0.6, 0]");
    EXPECT_NEAR(run.projectiles[0].path.back().position.y, 0.5, 0.002) << path;
  }
}

TEST(Soundness, ADeckOfSlicesKeepsItsThicknessWhenItLands) {
  for (const int slices : {60, 150}) {
    const Simulated run = simulated(
        fmt::format("input = 'cube.obj'\n[[fracture]]\npattern = 'slices'\ncounts = [1, {}, 1]\n"
                    "[simulation]\nframes = 60\nground = -0.5",
                    slices));
    EXPECT_NEAR(run.bounds(run.last()).extent().y, 1, 0.03) << slices;
    EXPECT_LT(soundness_of(run).max_penetration, 0.5 / slices) << slices;
  }
}

TEST(Soundness, AHeapThatThreadsShareIsTheSameOnOne) {
  std::array<Simulated, 2> runs;
  for (const int threads : {1, 2}) {
    with_threads(threads, [&] {
      runs[threads - 1] = cube_with(1500, "[simulation]\nframes = 20\nground = -0.1");
    });
  }
  EXPECT_TRUE(runs[0].tracks.poses == runs[1].tracks.poses);
  EXPECT_LT(overlap_share(runs[0].fracture, runs[0].tracks, runs[0].last()), 0.01);
}

/// A square link in the xy plane, or turned a quarter about y.
Surface chain_link(double top, double side, bool turned) {
  Surface link = blocks(
      7, [](int x, int y, int z) { return z == 0 && (x == 0 || x == 6 || y == 0 || y == 6); });
  const Box box = bounds_of(link.positions);
  for (Vec3& point : link.positions) {
    point =
        (point - Vec3{box.centre().x, box.max.y, box.centre().z}) * (side / 7) + Vec3{0, top, 0};
  }
  return transformed(link, rotation_about({0, 1, 0}, turned ? pi / 2 : 0));
}

TEST(Soundness, AChainHangsTogetherAsItSwings) {
  for (const double side : {0.07, 0.7}) {
    const double pitch = side * 4.8 / 7;
    std::vector<Surface> links;
    links.reserve(6);
    for (int i = 0; i < 6; ++i) links.push_back(chain_link(-i * pitch, side, i % 2 == 1));
    const Simulated run =
        loose(links, "fast",
              fmt::format("frames = 120\nground = 'none'\nvelocity = [{}, 0, 0]\n[[anchor]]\n"
                          "box = [[-1, -0.001, -1], [1, 1, 1]]",
                          std::sqrt(side)));
    EXPECT_GT(run.tracks.pose(run.last(), 5).position.y, -5 * side * 5 / 7 - side * 0.6) << side;
  }
}

TEST(Soundness, AChainThatIsWhippedStaysLinked) {
  constexpr double side = 0.14, pitch = side * 4.8 / 7;
  std::vector<Surface> links;
  links.reserve(8);
  for (int i = 0; i < 8; ++i) links.push_back(chain_link(-i * pitch, side, i % 2 == 1));
  for (const std::string blow :
       {"[[force]]\ntype = 'explosion'\ntime = 0.2\nat = [0.2, -0.5, 0]\nradius = 0.8\nspeed = 8",
        "[[force]]\ntype = 'explosion'\ntime = 0.2\nat = [0, -0.3, 0.1]\nradius = 0.5\nspeed = 6",
        "[[projectile]]\nradius = 0.15\nmass = 30\nat = [1, -0.5, 0]\nvelocity = [-10, 0, 0]"}) {
    const Simulated run = loose(
        links, "fast",
        "frames = 50\nground = 'none'\n[[anchor]]\nbox = [[-1, -0.001, -1], [1, 1, 1]]\n" + blow);
    EXPECT_GT(run.travel(7, 20), side) << blow;
    for (Index i = 1; i < 8; ++i) {
      EXPECT_LT(distance(run.tracks.pose(run.last(), i).position,
                         run.tracks.pose(run.last(), i - 1).position),
                side)
          << blow;
    }
  }
}

TEST(Soundness, AChainCarriesALinkAThousandTimesAsHeavy) {
  for (const double speed : {0.0, 0.5, 1.0}) {
    std::vector<NamedSolid> links;
    links.reserve(5);
    for (int i = 0; i < 5; ++i) {
      links.push_back({fmt::format("link{}", i), chain_link(-i * 0.2 * 4.8 / 7, 0.2, i % 2 == 1)});
    }
    const Simulated run =
        built(links,
              fmt::format("fracture = [{{ pattern = 'islands' }}]\nmaterial.density = 100\n"
                          "simulation = {{ frames = 90, ground = 'none', velocity = [{}, 0, 0] }}\n"
                          "anchor = [{{ box = [[-1, -0.001, -1], [1, 1, 1]] }}]\n"
                          "joint = [{{ between = ['*', '*'], strength = 0 }}]\n"
                          "[[part]]\nobjects = ['link4']\nmaterial.density = 1e5\nfracture = []",
                          speed));
    EXPECT_GT(run.bounds(run.last()).min.y, -0.8) << speed;
  }
}

TEST(Soundness, TheDepthInABoxIsThatOfTheDrawnSurface) {
  const std::string floor = "ground = 'none'\n[[collider]]\nbox = [[-9, -2, -9], [9, 0, 9]]\n";
  const Simulated rough = simulated(
      "input = 'cube.obj'\n[[fracture]]\nshards = 12\n"
      "noise.amplitude = 0.04\n[simulation]\nvelocity = [0, 4, 0]\n"
      "spin = [90, 0, 200]\n" +
      floor);
  const double dip = deepest_dip(rough.fracture, rough.tracks);
  EXPECT_GT(dip, 0.005);
  EXPECT_GT(soundness_of(rough).max_penetration, 0.9 * dip);

  const Simulated held = cube_with(8, "[hold]\n[[collider]]\nbox = [[-9, -2, -9], [9, 0.4, 9]]");
  EXPECT_NEAR(soundness_of(held).max_penetration, 0.4, 1e-3);
}

TEST(Hold, NoticesThatAColliderHasGoneFromUnderIt) {
  const std::string shelf =
      "[simulation]\nground = -2\n[[collider]]\nbox = [[-1, -0.2, -1], [1, 0, 1]]\n"
      "keys = [{ time = 0.5 }, { time = 1, at = [0, -1.9, 0] }]\n[hold]\n";
  EXPECT_THAT(cube_with(20, shelf).warnings, Contains(HasSubstr("20 held shards have lost")));
  const Simulated dropped = cube_with(20, shelf + "drop_unsupported = true");
  EXPECT_LT(dropped.bounds(dropped.last()).max.y, -0.7);
}

const std::string blasted_column =
    "[[fracture]]\nshards = 60\n[[force]]\ntype = 'explosion'\ntime = 0.2\nat = [0, 0.3, 0]\n"
    "radius = 0.7\nspeed = 8\n[hold]\n";

TEST(Hold, WarnsOfWhatHangsInTheAirOrDropsIt) {
  const std::vector<NamedSolid> column{{"column", block_on({}, {0.4, 3, 0.4})}};
  for (const std::string seed : {"seed = 1\n", "seed = 2\n", "seed = 3\n"}) {
    const Simulated hanging = built(column, seed + blasted_column);
    EXPECT_NEAR(hanging.bounds(hanging.last()).max.y, 3, 1e-6);
    EXPECT_THAT(hanging.warnings, Contains(HasSubstr("hold.drop_unsupported")));

    const Simulated dropped = built(column, seed + blasted_column + "drop_unsupported = true");
    EXPECT_EQ(dropped.first_motion(), 13);
    EXPECT_LT(dropped.bounds(dropped.last()).max.y, 2);
  }
}

TEST(Hold, AWallBesideItIsNoSupport) {
  const std::vector<NamedSolid> column{{"column", block_on({}, {0.4, 3, 0.4})}};
  for (const char* wall :
       {"box = [[0.2, 0, -1], [0.4, 3, 1]]", "plane = { at = [0.2, 0, 0], normal = [-1, 0, 0] }"}) {
    const Simulated run =
        built(column, blasted_column + "drop_unsupported = true\n[[collider]]\n" + wall);
    EXPECT_LT(run.bounds(run.last()).max.y, 2) << wall;
  }
}

TEST(Hold, NoticesThatAnAnchorHasLetGo) {
  const Simulated run = built({{"column", block_on({}, {0.3, 2, 0.3})}},
                              "[[fracture]]\nshards = 40\n[hold]\n[simulation]\nground = -1\n"
                              "[[anchor]]\nbox = [[-1, 1.8, -1], [1, 3, 1]]\nuntil = 0.5");
  EXPECT_THAT(run.warnings, Contains(HasSubstr("hang in the air")));
}

TEST(Hold, ASupportThatIsOnlyNudgedStillSupports) {
  const auto warnings_after_shove = [](double distance) {
    const Simulated run =
        built({{"base", block_on({}, {1, 1, 1})}, {"cap", block_on({0, 1, 0}, {1, 1, 1})}},
              fmt::format("fracture = [{{ pattern = 'islands', parts = 'objects' }}]\n[hold]\n"
                          "[[collider]]\nbox = [[-1, 0.1, -1], [-0.5, 0.3, 1]]\n"
                          "keys = [{{ time = 0 }}, {{ time = 2, at = [{}, 0.2, 0] }}]",
                          distance - 0.75));
    EXPECT_NEAR(run.bounds(run.last()).min.x, -0.5, 1e-6);
    EXPECT_NEAR(run.bounds(run.last()).max.x, 0.5 + distance, 0.1);
    return run.warnings;
  };
  EXPECT_THAT(warnings_after_shove(0.45), IsEmpty());
  EXPECT_THAT(warnings_after_shove(1.2), Contains(HasSubstr("in the air")));
}

TEST(Hold, KeepsWhatStillStands) {
  const Simulated run = simulated(
      "input = 'wall.obj'\n[[fracture]]\npattern = 'brick'\n[simulation]\nframes = 30\n[hold]\n"
      "drop_unsupported = true\n");
  EXPECT_EQ(run.count_moved(run.last()), 0U);
  EXPECT_THAT(run.warnings, IsEmpty());
}

TEST(Hold, AReleaseRunsAlongItsPath) {
  std::vector<NamedSolid> blocks;
  for (const Vec3& foot :
       {Vec3{0, 0, 0}, Vec3{2, 0, 0}, Vec3{2, 0, 2}, Vec3{0, 0, 2}, Vec3{1, 0, 1}}) {
    blocks.push_back(
        {fmt::format("b{}", blocks.size()), block_on(foot - Vec3{0, 0.1, 0}, {0.2, 0.2, 0.2})});
  }
  const Simulated run = built(blocks,
                              "[[fracture]]\npattern = 'islands'\n[simulation]\nground = 'none'\n"
                              "[hold]\npath = [[0, 0, 0], [2, 0, 0], [2, 0, 2], [0, 0, 2]]\n"
                              "speed = 2\nradius = 0.5");
  for (const int i : {1, 2, 3}) {
    EXPECT_EQ(run.travel(i, 60 * i - 1), 0);
    EXPECT_GT(run.travel(i, 60 * i + 2), 0);
  }
  EXPECT_EQ(run.travel(4, run.last()), 0);
}

TEST(Anchors, LetGoAtTheirTime) {
  const Simulated run =
      cube_with(12,
                "[bonds]\n[simulation]\nground = 'none'\n"
                "[[anchor]]\nsphere = { at = [0.5, 1, 0.5], radius = 0.1 }\nuntil = 0.5\n"
                "[[anchor]]\nsphere = { at = [-0.5, 1, 0.5], radius = 0.1 }\nuntil = 1");
  EXPECT_EQ(run.first_motion(), 61);
  EXPECT_NEAR(run.travel(0, 120), 9.81 / 2, 1e-3);
  EXPECT_EQ(run.chunk_count(run.last()), 1U);
}

TEST(Rest, RoundPiecesStop) {
  for (const int rings : {6, 24}) {
    const Simulated run = loose({sphere_surface({{0, 0.2, 0}, 0.2}, rings)}, "fast",
                                "frames = 300\nvelocity = [2, 0, 1]");
    EXPECT_GT(run.travel(0, run.last()), 0.5);
    EXPECT_THAT(run.stragglers, IsEmpty()) << rings;
  }
}

}  // namespace
}  // namespace shatter::testing
