#include "parted.h"
#include "pipeline/simulate.h"
#include "scene/cracks.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const Box block{{0, 0, 0}, {1, 1, 1}};
const Box block_above{{0, 1, 0}, {1, 2, 1}};

/// As a mesh file would have it.
Surface turned_and_rounded(const Box& box, const Quat& turn) {
  Surface surface = transformed(box_surface(box), turn);
  for (Vec3& position : surface.positions) {
    for (std::size_t k = 0; k < 3; ++k) position[k] = std::round(position[k] * 1e6) / 1e6;
  }
  return surface;
}

TEST(Parts, ABuriedBarIsCarvedOutOfItsBlockAndBondedAllRound) {
  PartedScene scene;
  scene.add("block", block, cells(30));
  scene.add("bar", Box{{0.4, 0.1, 0.4}, {0.5, 0.9, 0.5}}, cells(4, Pattern::slices));
  const Fracture fracture = scene.broken();
  EXPECT_NEAR(volume_in(fracture, 0), 1 - 0.008, 1e-9);
  EXPECT_NEAR(volume_in(fracture, 1), 0.008, 1e-9);
  EXPECT_NEAR(area_between(fracture, 0, 1), 4 * 0.08 + 2 * 0.01, 1e-4);
  EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST(Parts, OverlapsThatShareFacesAreCountedOnceHoweverTheModelIsTurned) {
  Random random(3);
  for (int i = 0; i < 8; ++i) {
    const Quat turn = i == 0 ? Quat{} : rotation_about(random.direction(), random.uniform(0, 3));
    PartedScene scene;
    scene.add("post", turned_and_rounded({{0, 0, 0}, {1, 3, 1}}, turn), cells(6));
    scene.add("beam", turned_and_rounded({{-1, 1, 0}, {2, 2, 1}}, turn), cells(6));
    scene.add("pin", turned_and_rounded({{0, 0.5, -1}, {0.5, 1.5, 2}}, turn));
    const Fracture fracture = scene.broken();
    EXPECT_NEAR(volume_in(fracture, 0), 3 - 1 - 0.25, 1e-4) << i;
    EXPECT_NEAR(volume_in(fracture, 1), 3 - 0.25, 1e-4) << i;
    EXPECT_NEAR(volume_in(fracture, 2), 1.5, 1e-4) << i;
    EXPECT_NEAR(area_between(fracture, 0, 1), 1.5, 0.01) << i;
  }
}

TEST(Parts, AContactHasTheCentreAndSecondMomentOfItsRectangle) {
  PartedScene scene;
  scene.add("base", block);
  scene.add("post", Box{{0.1, 1, 0.2}, {0.7, 2, 0.4}});
  const Fracture fracture = scene.broken();
  ASSERT_EQ(fracture.bonds.size(), 1U);
  const Bond& bond = fracture.bonds[0];
  EXPECT_NEAR(distance(bond.centre, {0.4, 1, 0.3}), 0, 1e-9);
  EXPECT_NEAR(bond.spread.rows[0].x, 0.2 * 0.6 * 0.6 * 0.6 / 12, 1e-9);
  EXPECT_NEAR(bond.spread.rows[2].z, 0.6 * 0.2 * 0.2 * 0.2 / 12, 1e-9);
  EXPECT_EQ(bond.strength, 0);
}

TEST(Parts, ASmallGapIsBridgedAndALargeOneIsNamedUnlessThePartAllowsIt) {
  PartedScene scene;
  scene.add("base", block);
  scene.add("near", Box{{0, 1.001, 0}, {1, 2, 1}});
  scene.add("far", Box{{1.1, 0, 0}, {2, 0.5, 1}});
  EXPECT_NEAR(area_between(scene.broken(), 0, 1), 1, 1e-6);
  EXPECT_THAT(scene.warnings,
              ElementsAre(AllOf(HasSubstr("part.2"), HasSubstr("\"far\" touches nothing"))));
  scene.context.parts[2].part.contact_distance = 0.15;
  EXPECT_NEAR(area_between(scene.broken(), 0, 2), 0.5, 1e-6);
  EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST(Parts, ABeamThatStandsOnItsEdgeIsBonded) {
  PartedScene scene;
  scene.add("floor", Box{{-2, -1, -2}, {2, 0, 2}});
  scene.add("beam",
            transformed(box_surface({{0, 0, 0}, {0.2, 2, 0.2}}), rotation_about({0, 0, 1}, 0.7)));
  EXPECT_GT(area_between(scene.broken(), 0, 1), 0);
}

TEST(Parts, AnObjectInsideALaterOneIsLeftOutByName) {
  PartedScene scene;
  scene.add("bar", Box{{0.4, 0.1, 0.4}, {0.5, 0.9, 0.5}});
  scene.add("block", block);
  const Fracture fracture = scene.broken();
  EXPECT_EQ(fracture.shards.size(), 1U);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("\"bar\" is wholly buried")));
}

TEST(Parts, CoursesFollowAWallThatIsTurned) {
  for (const double degrees : {0, 90, 27, 135}) {
    PartedScene scene;
    scene.add("wall",
              transformed(box_surface({{0, 0, 0}, {3, 1.2, 0.25}}),
                          rotation_about({0, 1, 0}, radians(degrees))),
              {{.pattern = {.pattern = Pattern::brick, .size = Vec3{0.6, 0.3, 0.2}}}});
    const Fracture fracture = scene.broken();
    // Two courses of five, and two of four and two halves, each through the whole wall.
    ASSERT_EQ(fracture.shards.size(), 22U) << degrees;
    const auto is_whole = [](const Shard& shard) {
      return std::abs(shard.mass.volume - 0.045) < 1e-9;
    };
    EXPECT_EQ(std::ranges::count_if(fracture.shards, is_whole), 18) << degrees;
  }
}

TEST(Parts, RaysGoThroughEachPaneAndGrainRunsAlongEachBoard) {
  const Quat turn = rotation_about(normalized(Vec3{1, 2, 0.5}), 0.9);
  PartedScene scene;
  scene.add("pane", transformed(box_surface({{3, 0, 0}, {4, 1, 0.01}}), turn),
            cells(30, Pattern::radial));
  scene.add("board", transformed(box_surface({{0, 0, 0}, {1.2, 0.8, 0.05}}), turn),
            cells(10, Pattern::slices));
  const Fracture fracture = scene.broken();
  for (const Bond& bond : bonds_between(fracture, 0, 0)) {
    EXPECT_NEAR(dot(bond.normal, rotate(turn, {0, 0, 1})), 0, 1e-6);
  }
  EXPECT_GT(bonds_between(fracture, 0, 0).size(), 30U);
  ASSERT_EQ(bonds_between(fracture, 1, 1).size(), 9U);
  EXPECT_NEAR(area_between(fracture, 1, 1), 9 * 0.8 * 0.05, 1e-6);
}

TEST(Parts, ShardSizeCountsCubesInABlockSquaresInAPlateAndLengthsInARod) {
  PartedScene scene;
  const std::vector<FractureLevel> levels{{.pattern = {.shard_size = 0.25}}};
  scene.add("block", block, levels);
  scene.add("plate", Box{{0, 1, 0}, {2, 1.02, 1}}, levels);
  scene.add("rod", Box{{0, 1.02, 0}, {0.03, 4.02, 0.03}}, levels);
  const Fracture fracture = scene.broken();
  const auto count = [&](Index part) {
    return std::ranges::count(fracture.shards, part, &Shard::part);
  };
  EXPECT_EQ(count(0), 4 * 4 * 4);
  EXPECT_EQ(count(1), 8 * 4);
  EXPECT_EQ(count(2), 12);
}

TEST(Parts, ThePiecesOfOneObjectShareItsShardsByVolume) {
  Surface pair = box_surface(block);
  append(pair, box_surface({{2, 0, 0}, {5, 1, 1}}));
  PartedScene scene;
  scene.add("pair", pair, cells(20));
  const Fracture fracture = scene.broken();
  EXPECT_EQ(fracture.shards.size(), 20U);
  EXPECT_EQ(std::ranges::count(fracture.shards, 0, &Shard::object), 5);
}

TEST(Parts, ChangingOnePartLeavesTheCracksOfAnother) {
  const auto last_pivot = [](int shards_below) {
    PartedScene scene;
    scene.add("below", block, cells(shards_below));
    scene.add("above", block_above, cells(9));
    return scene.broken().shards.back().mass.centre;
  };
  EXPECT_EQ(last_pivot(3), last_pivot(20));
}

TEST(Joints, SetTheStrengthBetweenPartsOrInARegionAndTheLaterWins) {
  PartedScene scene;
  scene.add("below", block, cells(8));
  scene.add("above", block_above, cells(8));
  scene.context.joints = {{.between = {{"a*", "below"}}, .strength = 500}};
  Fracture fracture = scene.broken();
  EXPECT_THAT(bonds_between(fracture, 0, 1), Each(Field(&Bond::strength, 500)));
  EXPECT_THAT(bonds_between(fracture, 1, 1), Each(Field(&Bond::strength, 0)));

  scene.context.joints.push_back(
      {.within = Zone{.box = Box{{-1, 0.99, -1}, {2, 3, 2}}}, .strength = 7});
  fracture = scene.broken();
  for (const Bond& bond : fracture.bonds) EXPECT_EQ(bond.strength, bond.centre.y >= 0.99 ? 7 : 0);
  EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST(Joints, AtZeroLeaveObjectsUnbondedAndSayWhyTheySetNothing) {
  PartedScene scene;
  scene.add("table", block);
  scene.add("pot", block_above, cells(5));
  scene.context.joints = {{.between = {{"pot", "table"}}},
                          {.between = {{"pot", "lid"}}, .strength = 1}};
  EXPECT_THAT(bonds_between(scene.broken(), 0, 1), IsEmpty());
  EXPECT_THAT(scene.warnings,
              ElementsAre(HasSubstr("joint.1 sets no bond: no part or object is named \"lid\"")));
}

TEST(Parts, OnlyThoseThatAskHideTheirCracks) {
  PartedScene scene;
  scene.add("stone", block, cells(2)).part.hides_cracks = false;
  scene.add("glass", block_above, cells(2));
  const Fracture fracture = scene.broken();
  const Tracks tracks{
      .frame_count = 9, .shard_count = 4, .break_frames = std::vector(fracture.bonds.size(), 5)};
  const std::vector<int> frames = hidden_crack_frames(fracture, tracks);
  for (std::size_t i = 0; i < fracture.bonds.size(); ++i) {
    EXPECT_EQ(frames[i], fracture.bonds[i].shards[0] >= 2 ? 5 : 0);
  }
}

TEST(Parts, BlowsCutOnlyThePartsThatAllowItAndUpToTheirOwnLimit) {
  PartedScene scene;
  scene.add("tough", block);
  scene.add("brittle", Box{{3, 0, 0}, {4, 1, 1}}).struck = FractureLevel{};
  MotionSettings settings;
  settings.options.frames = 80;
  settings.options.ground.height = -5;
  settings.options.dynamic.enabled = true;
  settings.options.part_dynamic = {{}, {.enabled = true, .max_shards = 12}};
  const auto cut = simulate(std::make_shared<const Fracture>(scene.broken()), settings,
                            scene.context, {}, scene.warnings)
                       .fracture;
  EXPECT_EQ(std::ranges::count(cut->shards, 0, &Shard::part), 1);
  EXPECT_THAT(std::ranges::count(cut->shards, 1, &Shard::part),
              AllOf(::testing::Gt(3), ::testing::Le(12)));
}

TEST(Coats, TakeTheirDepthFromEachFaceThatIsInTheOpen) {
  PartedScene scene;
  scene.add("wall", Box{{0, 0, 0}, {3, 2, 0.3}}, cells(12));
  scene.add("roof", Box{{-1, 2, -1}, {4, 2.2, 1}});
  const Index coat = scene.coat(0, 0.02, {}, cells(40, Pattern::natural));
  const Fracture fracture = scene.broken();
  // Neither the top, under the roof, nor the bottom, on the ground.
  EXPECT_NEAR(volume_in(fracture, 0), 2.96 * 2 * 0.26, 1e-6);
  EXPECT_NEAR(volume_in(fracture, 0) + volume_in(fracture, coat), 1.8, 1e-6);
  EXPECT_NEAR(area_between(fracture, 0, coat), 2 * 2 * (2.96 + 0.26), 1e-3);
  EXPECT_NEAR(area_between(fracture, 0, 1), 2.96 * 0.26, 1e-3);
  EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST(Coats, CanBeOnOneSide) {
  PartedScene scene;
  scene.add("wall", Box{{0, 0, 0}, {3, 2, 0.3}});
  const Index coat = scene.coat(0, 0.02, Vec3{0, 0, -5});
  const Fracture fracture = scene.broken();
  EXPECT_NEAR(volume_in(fracture, coat), 3 * 2 * 0.02, 1e-6);
  EXPECT_NEAR(fracture.shards.back().mass.centre.z, 0.01, 1e-6);
}

TEST(Coats, FollowACurvedSurface) {
  PartedScene scene;
  const Surface ball = sphere_surface({{}, 1}, 24);
  scene.add("ball", ball);
  scene.coat(0, 0.1);
  EXPECT_NEAR(volume_in(scene.broken(), 0) / volume_of(ball), 0.9 * 0.9 * 0.9, 0.003);
}

TEST(Coats, TakeAllOfWhatIsTooThinAndSaySo) {
  for (const Box& thin : {Box{{0, 0, 0}, {1, 1, 0.03}}, Box{{0, 0, 0}, {0.01, 1, 0.01}}}) {
    PartedScene scene;
    scene.add("lath", thin);
    const Index coat = scene.coat(0, 0.02);
    EXPECT_NEAR(volume_in(scene.broken(), coat), volume_of(box_surface(thin)), 1e-12);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("\"lath\" is all coat")));
  }
}

}  // namespace
}  // namespace shatter::testing
