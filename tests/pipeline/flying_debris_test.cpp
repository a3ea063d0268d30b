#include <gmock/gmock.h>

#include "../fracture/cutting.h"
#include "parted.h"
#include "pipeline/break_up.h"
#include "pipeline/simulate.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

const Box metre_box{{-0.5, 0, -0.5}, {0.5, 1, 0.5}};
const Zone foot{.box = Box{{-9, -1, -9}, {9, 0.02, 9}}};

struct Shot {
  CutContext context;
  MotionSettings settings;
  Warnings warnings;
  SimulationOptions& options = settings.options;

  explicit Shot(int frames) { options.frames = frames; }

  void in_empty_space() {
    options.gravity = {};
    options.ground.none = true;
  }

  SimulatedBreak run(const Box& box, const std::vector<FractureLevel>& levels) {
    warnings.clear();
    context.projectiles = options.projectiles;
    return simulate(std::make_shared<const Fracture>(
                        break_up(Solid{{box_surface(box)}}, levels, context, warnings)),
                    settings, context, {}, warnings);
  }
};

double speed_of(const Tracks& tracks, int frame, Index shard) {
  return distance(tracks.pose(frame, shard).position, tracks.pose(frame - 1, shard).position) *
         tracks.fps;
}

double lowest_point(const SimulatedBreak& result, int frame, Index index) {
  const Shard& shard = result.fracture->shards[index];
  double lowest = infinity;
  for (const Vec3& point : shard.piece.surface.positions) {
    lowest = std::min(lowest,
                      place(result.motion.tracks.pose(frame, index), shard.mass.centre, point).y);
  }
  return lowest;
}

bool has_moved(const Tracks& tracks, Index shard) {
  return tracks.pose(tracks.frame_count - 1, shard) != tracks.pose(0, shard);
}

TEST(Blasts, AnImpulseGivesEachPieceItsAreaOverItsMass) {
  for (const double depth : {0.1, 0.4}) {
    Shot shot(3);
    shot.in_empty_space();
    shot.options.forces = {{.at = Vec3{0, 0.5, -5}, .impulse = 1200, .spin = 0}};
    const Tracks tracks = shot.run({{-0.5, 0, 0}, {0.5, 1, depth}}, {}).motion.tracks;
    EXPECT_NEAR(speed_of(tracks, 2, 0), 1200 / (2400 * depth), 1e-3);
  }
}

TEST(Blasts, AnImpulsePushesABondedBodyOnlyByItsBareFace) {
  Shot shot(3);
  shot.in_empty_space();
  shot.options.bonds.enabled = true;
  shot.options.bonds.strength = 1e6;
  shot.options.forces = {{.at = Vec3{0, 0.5, -500}, .impulse = 2400}};
  const Tracks tracks = shot.run(metre_box, cells(20)).motion.tracks;
  EXPECT_NEAR(speed_of(tracks, 2, 0), 1, 0.15);
}

TEST(Blasts, WithNoPushOnlyCrack) {
  Shot shot(10);
  shot.in_empty_space();
  shot.options.bonds.enabled = true;
  shot.options.forces = {{.speed = 100, .push = 0}};
  const Tracks tracks = shot.run(metre_box, cells(10)).motion.tracks;
  for (Index shard = 0; shard < 10; ++shard) {
    EXPECT_EQ(tracks.owner(9, shard), shard);
    EXPECT_LT(speed_of(tracks, 9, shard), 1e-3);
  }
  EXPECT_THAT(shot.warnings, Not(Contains(HasSubstr("moved nothing"))));
}

TEST(Blasts, CutOnlyWhereDynamicSaysSo) {
  Shot shot(5);
  shot.in_empty_space();
  shot.options.dynamic.enabled = true;
  shot.options.forces = {{.time = 0.02, .at = Vec3{0, 0.5, 0.6}, .radius = 3, .speed = 15}};
  EXPECT_EQ(shot.run(metre_box, {}).fracture->shards.size(), 1U);
  shot.options.dynamic.explosions = true;
  const SimulatedBreak result = shot.run(metre_box, {});
  EXPECT_GT(result.fracture->shards.size(), 10U);
  EXPECT_GT(speed_of(result.motion.tracks, 4, 0), 1);
}

TEST(Blasts, ThatAreTooWeakGiveTheSpeedThatWasNeeded) {
  Shot shot(3);
  shot.options.bonds.enabled = true;
  shot.options.anchors = {{foot}};
  shot.options.forces = {{.radius = 9, .falloff = Falloff::none, .speed = 0.01}};
  (void)shot.run(metre_box,
                 {{.pattern = {.pattern = Pattern::slices, .shards = 2, .axis = Vec3{0, 1, 0}}}});
  EXPECT_THAT(shot.warnings, Contains(AllOf(HasSubstr("force.0 moved nothing"), HasSubstr("needed"),
                                            HasSubstr("arrived"))));
}

TEST(Air, BringsAFallingCubeToItsTerminalSpeed) {
  Shot shot(240);
  shot.options.ground.none = true;
  shot.options.air_drag = 1;
  shot.context.part.substance.density = 50;
  const Tracks tracks = shot.run({{0, 0, 0}, {0.1, 0.1, 0.1}}, {}).motion.tracks;
  // Weight equals drag on a quarter of its surface.
  const double terminal = std::sqrt(2 * 0.05 * 9.81 / (1.2 * 0.015));
  EXPECT_NEAR(speed_of(tracks, 239, 0), terminal, 0.02 * terminal);
}

TEST(Air, NoShardPassesMaxSpeed) {
  Shot shot(10);
  shot.in_empty_space();
  shot.options.max_speed = 4;
  shot.options.forces = {{.speed = 50, .spin = 0}};
  const Tracks tracks = shot.run(metre_box, cells(8)).motion.tracks;
  for (Index shard = 0; shard < 8; ++shard) EXPECT_NEAR(speed_of(tracks, 9, shard), 4, 0.3);
}

TEST(KeepWithin, ShrinksAndStopsWhatLeavesTheRegion) {
  Shot shot(120);
  shot.in_empty_space();
  shot.options.keep_within = Zone{.sphere = Sphere{{}, 3}};
  shot.options.forces = {{.speed = 40}};
  const Tracks tracks = shot.run(metre_box, cells(8)).motion.tracks;
  for (Index shard = 0; shard < 8; ++shard) {
    EXPECT_EQ(tracks.scale(1, shard), 1);
    EXPECT_EQ(tracks.scale(119, shard), 0);
    EXPECT_LT(length(tracks.pose(119, shard).position), 3.6);
  }
}

TEST(KeepWithin, IsSuggestedWhenOnlyCrumbsFlyFar) {
  Shot shot(60);
  shot.in_empty_space();
  shot.options.forces = {
      {.at = Vec3{0.3, 0.8, 0.3}, .radius = 0.45, .falloff = Falloff::none, .speed = 100}};
  std::vector<FractureLevel> levels = cells(8);
  levels[0].pattern.within = Zone{.sphere = Sphere{{0.5, 1, 0.5}, 0.15}};
  (void)shot.run(metre_box, levels);
  EXPECT_THAT(shot.warnings, Contains(HasSubstr("simulation.keep_within")));
}

TEST(Dynamic, NamesMinSizeWhenThatIsWhyItCutNothing) {
  Shot shot(60);
  shot.options.ground.height = -3;
  shot.options.dynamic = {.enabled = true, .min_size = 0.9};
  (void)shot.run(metre_box, {});
  EXPECT_THAT(shot.warnings, Contains(HasSubstr("min_size is 0.9 m, which is too large")));
  shot.options.dynamic.min_size = 0.39;  // As the warning says.
  EXPECT_THAT(shot.warnings, Contains(HasSubstr("0.39 m or less")));
  (void)shot.run(metre_box, {});
  EXPECT_THAT(shot.warnings, Not(Contains(HasSubstr("min_size is"))));
}

TEST(FlyingChips, StayWithAModelThatHoldsTogether) {
  Shot shot(30);
  shot.context.chips = ChipOptions{50};
  shot.options.bonds.enabled = true;
  shot.options.anchors = {{foot}};
  const SimulatedBreak result = shot.run(metre_box, cells(6));
  EXPECT_GT(result.fracture->shards.size(), 50U);
  for (Index shard = 0; shard < result.fracture->shards.size(); ++shard) {
    EXPECT_FALSE(has_moved(result.motion.tracks, shard));
  }
  EXPECT_THAT(result.motion.tracks.break_frames, ::testing::Each(30));
}

TEST(FlyingChips, FallWhenTheirCracksOpenAndComeToRestOnTheGround) {
  Shot shot(300);
  shot.context.chips = ChipOptions{200};
  shot.options.forces = {{}};
  const SimulatedBreak result = shot.run(metre_box, cells(12));
  const Tracks& tracks = result.motion.tracks;
  int loose = 0, on_ground = 0;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    if (!result.fracture->shards[shard].chip) continue;
    loose += tracks.owner(299, shard) == shard ? 1 : 0;
    on_ground += std::abs(lowest_point(result, 299, shard)) < 1e-6 ? 1 : 0;
    for (int frame = 0; frame < 300; ++frame) ASSERT_GT(lowest_point(result, frame, shard), -0.002);
  }
  EXPECT_GT(loose, 180);
  EXPECT_GT(on_ground, 150);
  EXPECT_THAT(result.motion.stragglers, ::testing::IsEmpty());
}

TEST(FlyingChips, LandOnACollider) {
  Shot shot(240);
  shot.context.chips = ChipOptions{60};
  shot.options.ground.none = true;
  shot.options.colliders = {{.zone = {.box = Box{{-30, -1, -30}, {30, -0.5, 30}}}}};
  shot.options.forces = {{}};
  const Tracks tracks = shot.run(metre_box, cells(6)).motion.tracks;
  for (Index shard = 0; shard < tracks.shard_count; ++shard)
    EXPECT_GT(tracks.pose(239, shard).position.y, -0.5);
}

TEST(FlyingChips, OutliveTheCuttingOfTheirHosts) {
  Shot shot(90);
  shot.context.chips = ChipOptions{30};
  shot.options.ground.height = -5;
  shot.options.dynamic.enabled = true;
  const SimulatedBreak result = shot.run(metre_box, cells(2));
  EXPECT_GT(result.fracture->shards.size(), 40U);
  EXPECT_EQ(result.motion.tracks.break_frames.size(), result.fracture->bonds.size());
  expect_partition(*result.fracture, 1e-6);
}

TEST(Bullets, EachLeavesACraterAndSpraysItsChipsBackWhenItArrives) {
  Shot shot(50);
  shot.options.bonds.enabled = true;
  shot.options.anchors = {{foot}};
  shot.options.projectiles = {
      {.radius = 0.006, .mass = 0.04, .at = {0.1, 1.5, 3}, .velocity = {0, 0, -850}, .time = 0.5}};
  const SimulatedBreak result = shot.run({{-0.25, 0, -0.25}, {0.25, 3, 0.25}}, cells(12));
  const Tracks& tracks = result.motion.tracks;
  int sprayed = 0;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    EXPECT_EQ(tracks.pose(29, shard), tracks.pose(0, shard));
    if (!has_moved(tracks, shard)) continue;
    EXPECT_LT(distance(tracks.pose(0, shard).position, {0.1, 1.5, 0.25}), 0.2);
    sprayed += tracks.pose(49, shard).position.z > 0.4 ? 1 : 0;
  }
  EXPECT_GE(sprayed, 20);
  EXPECT_EQ(std::ranges::count(result.motion.events, EventType::fracture, &Event::type), 1);
  expect_partition(*result.fracture, 1e-6);
}

TEST(Bullets, AreWaitedForByAClipThatEndsAtRest) {
  Shot shot(600);
  shot.options.until_rest = true;
  shot.options.bonds = {.enabled = true, .strength = 100};
  shot.options.anchors = {{foot}};
  shot.options.projectiles = {
      {.radius = 0.006, .mass = 0.04, .at = {0, 0.5, 3}, .velocity = {0, 0, -850}, .time = 0.5}};
  const Motion motion = shot.run(metre_box, cells(4)).motion;
  EXPECT_THAT(motion.tracks.frame_count, AllOf(::testing::Gt(50), ::testing::Lt(600)));
  EXPECT_THAT(motion.stragglers, ::testing::IsEmpty());
}

TEST(Fray, SnapsAPlankAcrossItsGrainIntoPiecesWithRaggedEnds) {
  Warnings warnings;
  const std::vector<FractureLevel> levels{
      {.pattern = {.pattern = Pattern::slices, .shards = 3, .fray = 0.12}}};
  const Fracture fracture =
      break_up(Solid{{box_surface({{0, 0, 0}, {1.2, 0.02, 0.15}})}}, levels, {}, warnings);
  ASSERT_EQ(fracture.shards.size(), 3U);
  expect_partition(fracture, 1e-6);
  for (const Shard& shard : fracture.shards) {
    EXPECT_NEAR(bounds_of(shard.piece.surface.positions).extent().z, 0.15, 1e-9);
  }
  for (const Bond& bond : fracture.bonds) EXPECT_GT(bond.area, 2 * 0.02 * 0.15);
}

}  // namespace
}  // namespace shatter::testing
