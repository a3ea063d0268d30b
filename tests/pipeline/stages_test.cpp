#include <gmock/gmock.h>

#include <thread>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "fracture/shard_meshes.h"
#include "geometry/shapes.h"
#include "pipeline/break_up.h"
#include "pipeline/simulate.h"

namespace shatter::testing {
namespace {

std::shared_ptr<const Fracture> broken_block(int shards, const CutContext& context = {}) {
  Warnings warnings;
  const std::vector<FractureLevel> levels{{.pattern = {.shards = shards}}};
  return std::make_shared<const Fracture>(
      break_up(Solid{{box_surface({{0, 0, 0}, {1, 1, 1}})}}, levels, context, warnings));
}

MotionSettings dropped_from(double height) {
  MotionSettings settings;
  settings.options.frames = 70;
  settings.options.ground.height = -height;
  return settings;
}

TEST(Stages, EachShardKnowsItsPartsSubstanceAndInterior) {
  CutContext context;
  context.part.substance.density = 700;
  context.part.interior.name = "sapwood";
  const auto fracture = broken_block(8, context);
  const ShardMeshes meshes = shard_meshes(*fracture);
  ASSERT_EQ(fracture->shards.size(), 8U);
  for (Index i = 0; i < 8; ++i) {
    EXPECT_EQ(fracture->substance_of(i).density, 700);
    EXPECT_EQ(meshes.materials[meshes.shards[i].material_of.back()].name, "sapwood");
  }
}

TEST(Stages, OneFractureServesManySimulationsEvenIfTheyCutIt) {
  const auto fracture = broken_block(3);
  MotionSettings cutting = dropped_from(5);
  cutting.options.dynamic.enabled = true;
  Warnings warnings;
  const SimulatedBreak first = simulate(fracture, cutting, {}, {}, warnings);
  EXPECT_GT(first.fracture->shards.size(), 3U);
  EXPECT_EQ(fracture->shards.size(), 3U);
  EXPECT_EQ(simulate(fracture, cutting, {}, {}, warnings).motion.tracks.poses,
            first.motion.tracks.poses);
  EXPECT_EQ(simulate(fracture, dropped_from(1), {}, {}, warnings).fracture, fracture);
}

TEST(Stages, ASimulationStopsAtTheFrameWhereItIsCancelled) {
  const auto fracture = broken_block(8);
  std::atomic<bool> cancelled = false;
  const CancellationScope scope(&cancelled);
  int frames = 0;
  Warnings warnings;
  const Progress cancel_at_five = [&](double /*fraction*/) { cancelled = ++frames == 5; };
  EXPECT_THROW((void)simulate(fracture, dropped_from(1), {}, cancel_at_five, warnings),
               StageCancelled);
  EXPECT_EQ(frames, 5);
}

TEST(Stages, CancellingACutLeavesOtherCallersAlone) {
  const std::atomic<bool> cancelled = true;
  const CancellationScope scope(&cancelled);
  std::size_t count = 0;
  std::thread other([&] { count = broken_block(200)->shards.size(); });
  EXPECT_THROW(with_threads(2, [] { (void)broken_block(200); }), StageCancelled);
  other.join();
  EXPECT_EQ(count, 200U);
}

}  // namespace
}  // namespace shatter::testing
