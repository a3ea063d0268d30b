#include <fmt/core.h>

#include <set>

#include "base/json.h"
#include "clips/animations.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Stages = InFolder;
using Rebuild = InFolder;
using Loops = InFolder;

constexpr std::string_view blast =
    "fracture = [{ shards = 20 }]\nforce = [{ type = 'explosion' }]\n";

std::set<Index> moved_between(const SavedBake& bake, int from, int to, double least = 0) {
  std::set<Index> moved;
  for (Index shard = 0; shard < bake.animation.shard_count; ++shard) {
    if (distance(pose_in(bake, from, shard).position, pose_in(bake, to, shard).position) > least)
      moved.insert(shard);
  }
  return moved;
}

/// The largest distance between what OpenGL makes of two frames.
double change_on_gpu(const SavedBake& bake, int one, int other) {
  const GpuPlayer gpu = bake.own_shader();
  const auto first = gpu.play(bake.vertices, 1.0 * one / bake.animation.fps);
  const auto second = gpu.play(bake.vertices, 1.0 * other / bake.animation.fps);
  double change = 0;
  for (std::size_t v = 0; v < first.size(); ++v)
    change =
        std::max(change, distance(to_double(first[v].position), to_double(second[v].position)));
  return change;
}

double lowest_point(const SavedBake& bake, int first, int last) {
  double lowest = infinity;
  for (int frame = first; frame <= last; ++frame) {
    for (std::size_t v = 0; v < bake.vertices.size(); ++v)
      lowest = std::min(lowest, bake.true_position(v, frame).y);
  }
  return lowest;
}

TEST_F(Stages, EachHitWaitsForRestAndKeepsTheDamage) {
  for (const std::string seed : {"1", "2"}) {
    const SavedBake bake = made("bake", source_path("samples/scenes/stages.toml"),
                                {"--seed", seed, "--emit", "events"});
    EXPECT_THAT(warnings_in(bake), IsEmpty());
    const std::vector<ClipRange> clips = clips_in(bake.manifest);
    ASSERT_EQ(clips.size(), 3U);
    int start = 0;
    for (const ClipRange& clip : clips) {
      EXPECT_EQ(clip.first_frame, std::exchange(start, clip.last_frame));
      EXPECT_THAT(moved_between(bake, clip.last_frame - 1, clip.last_frame), IsEmpty());
    }
    const std::set<Index> first = moved_between(bake, 0, clips[0].last_frame, 0.05);
    const std::set<Index> both = moved_between(bake, 0, clips[1].last_frame, 0.05);
    EXPECT_GE(first.size(), 3U);
    EXPECT_GE(both.size(), first.size() + 3);
    EXPECT_TRUE(std::ranges::includes(both, first));
    EXPECT_EQ(bake.manifest.at("projectiles").at(1).at("first_frame").integer(),
              clips[1].first_frame + 1);

    const Value events = parse_json(find_file(bake.files, "events")->bytes, "events").at("events");
    const auto hit = std::ranges::find(events.items(), Value("second"),
                                       [](const Value& event) { return event.at("clip"); });
    ASSERT_NE(hit, events.items().end());
    EXPECT_NEAR(hit->at("clip_time").number(), 1.65 / 14, 0.02);
    EXPECT_NEAR(hit->at("time").number(), clips[1].first_frame / 60.0 + 1.65 / 14, 0.02);
  }
}

TEST_F(Stages, WaitForWhatIsLateSlowOrLobbed) {
  const SavedBake bake = baked("cube.obj", R"(fracture = [{ shards = 8 }]
      hold = {}
      simulation = { time_scale = 0.5, frames = 4000 }
      stage = [{ name = "quiet", duration = 0.5 }, { name = "lob" }, { name = "late" }]
      projectile = [{ stage = "lob", radius = 0.1, mass = 100, at = [0.1, 2, 0], velocity = [0, 5, 0] }]
      force = [{ type = "explosion", stage = "late", time = 1, speed = 2 }])");
  EXPECT_THAT(warnings_in(bake), IsEmpty());
  const std::vector<ClipRange> clips = clips_in(bake.manifest);
  EXPECT_EQ(clips[0].last_frame, 30);
  EXPECT_GT(clips[1].last_frame, 30 + 120);  // The ball is up for over a second, at half speed.
  EXPECT_THAT(moved_between(bake, clips[2].first_frame, clips[2].first_frame + 120, 1e-3),
              IsEmpty());
  EXPECT_EQ(moved_between(bake, clips[2].first_frame, clips[2].first_frame + 122, 1e-3).size(), 8U);
}

TEST_F(Stages, OneThatNeverRestsIsNamedAndLeavesRoomForTheNext) {
  const SavedBake bake = baked("cube.obj", R"(fracture = [{ shards = 8 }]
      simulation.frames = 600
      stage = [{ name = "storm" }, { name = "calm" }]
      force = [{ type = "vortex", stage = "storm", lift = 0, speed = 3, drag = 10 }])");
  EXPECT_THAT(warnings_in(bake),
              AllOf(HasSubstr("storm"), HasSubstr("not come to rest"), Not(HasSubstr("calm"))));
  EXPECT_LE(bake.animation.frame_count, 600);
  EXPECT_EQ(bake.manifest.at("unsettled").integer(), 0);  // The vortex ended with its stage.
}

TEST_F(Stages, RefuseWhatCannotBe) {
  const auto fault = [&](std::string_view recipe) {
    return refusal(
        {"bake", folder.write("bad.toml", fmt::format("input = 'cube.obj'\n{}", recipe))}, 2);
  };
  EXPECT_THAT(fault("stage = [{ name = 'one' }]\nforce = [{ type = 'wind', stage = 'two' }]"),
              AllOf(HasSubstr("force.0.stage"), HasSubstr("\"one\"")));
  EXPECT_THAT(fault("stage = [{ name = 'one' }, { name = 'one' }]"), HasSubstr("two clips"));
  EXPECT_THAT(fault("stage = [{ name = 'rebuild' }]\nrebuild = {}"), HasSubstr("two clips"));
  EXPECT_THAT(fault("stage = [{ name = 'one', loop = true }]"), HasSubstr("needs a duration"));
  EXPECT_THAT(fault("stage = [{ name = 'one' }]\nrebuild = {}\nsimulation.frames = 100"),
              HasSubstr("at least 122 frames"));
  EXPECT_THAT(fault("rebuild.duration = 9000"), HasSubstr("past the limit"));
}

TEST_F(Rebuild, EndsAsTheIntactModelInEveryEncoding) {
  for (const std::string_view encoding : encoding_names) {
    const SavedBake bake =
        baked("cube.obj",
              fmt::format("{}shrink.duration = 0.5\nrebuild.duration = 1\nsimulation.frames = 100",
                          blast),
              {"--encoding", std::string(encoding)});
    EXPECT_THAT(clips_in(bake.manifest),
                ::testing::ElementsAre(ClipRange{"break", 0, 99}, ClipRange{"rebuild", 99, 159}));
    EXPECT_GT(change_on_gpu(bake, 0, 120), 0.5);
    EXPECT_EQ(change_on_gpu(bake, 0, 159), 0) << encoding;
  }
}

TEST_F(Rebuild, EasesShardsHomeInOrderAndAboveTheGround) {
  for (const std::optional<Vec3>& from : {std::optional<Vec3>(), std::optional(Vec3{9, 0.5, 0})}) {
    const SavedBake bake = baked("cube.obj", fmt::format("{}rebuild = {{ duration = 4{} }}", blast,
                                                         from ? ", at = [9, 0.5, 0]" : ""));
    const ClipRange clip = clips_in(bake.manifest).back();
    EXPECT_GE(lowest_point(bake, clip.first_frame, clip.last_frame),
              lowest_point(bake, 0, clip.first_frame) - 1e-9);

    std::map<double, int> arrivals;
    for (Index shard = 0; shard < 20; ++shard) {
      const Pose home = pose_in(bake, 0, shard);
      int frame = clip.last_frame;
      while (pose_in(bake, frame - 1, shard) == home) --frame;
      arrivals[from ? distance(home.position, *from) : home.position.y] = frame;
      const double way = distance(pose_in(bake, clip.first_frame, shard).position, home.position);
      EXPECT_LT(distance(pose_in(bake, frame - 1, shard).position, home.position), way / 1000);
    }
    EXPECT_TRUE(
        std::ranges::is_sorted(arrivals, {}, [](const auto& entry) { return entry.second; }));
    EXPECT_GT(arrivals.rbegin()->second - arrivals.begin()->second, 100);
  }
}

/// The step over the seam must differ from the step before it no more than other steps do.
void expect_closed(const SavedBake& bake, const ClipRange& clip) {
  ASSERT_TRUE(clip.loop);
  EXPECT_EQ(change_on_gpu(bake, clip.first_frame, clip.last_frame), 0);
  EXPECT_GT(change_on_gpu(bake, clip.first_frame, (clip.first_frame + clip.last_frame) / 2), 0.1);
  for (std::size_t v = 0; v < bake.vertices.size(); ++v) {
    const auto step = [&](int frame) {
      return bake.true_position(v, frame + 1) - bake.true_position(v, frame);
    };
    double usual = 1e-5;  // For a shard that drifts evenly.
    for (int frame = clip.first_frame + 1; frame < clip.last_frame; ++frame)
      usual = std::max(usual, distance(step(frame), step(frame - 1)));
    ASSERT_LE(distance(step(clip.first_frame), step(clip.last_frame - 1)), usual);
  }
}

TEST_F(Loops, KeepASwirlInOrbit) {
  const SavedBake bake = baked("cube.obj", R"(fracture = [{ shards = 20 }]
      simulation = { gravity = [0, 0, 0], ground = "none" }
      stage = [{ name = "wind up", duration = 2 }, { name = "idle", duration = 2, loop = true }]
      force = [{ type = "explosion", speed = 3 }, { type = "vortex", at = [0, 0, 0], speed = 3, lift = 0, drag = 2 }])");
  const ClipRange clip = clips_in(bake.manifest).back();
  expect_closed(bake, clip);
  EXPECT_THAT(warnings_in(bake), IsEmpty());
  for (Index shard = 0; shard < 20; ++shard) {
    const auto radius = [&](int frame) {
      return length(times_each(pose_in(bake, frame, shard).position, {1, 0, 1}));
    };
    for (int frame = clip.first_frame; frame < clip.last_frame && radius(clip.first_frame) > 0.8;
         ++frame) {
      ASSERT_NEAR(radius(frame) / radius(clip.first_frame), 1, 0.4);
    }
  }
}

TEST_F(Loops, LetTheNextStageGoOnFromTheirStart) {
  const std::string recipe = R"(fracture = [{ shards = 12 }]
      bonds = { strength = 0.001 }
      simulation.frames = 2000
      force = [{ type = "explosion", stage = "throw", speed = 6 }, { type = "wind", axis = [0, 1, 0], speed = 2, drag = 5, stage = "STAGE" }]
      stage = [{ name = "throw", duration = 0.5 }, LOOP { name = "fall" }])";
  const auto filled = [&](std::string_view stage, std::string_view loop) {
    std::string text = recipe;
    text.replace(text.find("STAGE"), 5, stage);
    return text.replace(text.find("LOOP"), 4, loop);
  };
  const SavedBake plain = baked("cube.obj", filled("throw", ""),
                                {"--set", "force.1.speed=0", "--set", "force.1.drag=1e-12"});
  const SavedBake bake =
      baked("cube.obj", filled("hover", "{ name = 'hover', duration = 2, loop = true },"));
  const std::vector<ClipRange> clips = clips_in(bake.manifest);
  ASSERT_EQ(clips.size(), 3U);
  EXPECT_EQ(clips[1], (ClipRange{"hover", 30, 150, true}));
  EXPECT_EQ(clips[2].first_frame, 150);
  expect_closed(bake, clips[1]);
  EXPECT_LE(bake.error_on(bake.own_shader()), bake.manifest.at("tolerance").number());
  EXPECT_THAT(warnings_in(bake), IsEmpty());
  for (Index shard = 0; shard < 12; ++shard) {
    EXPECT_LT(distance(pose_in(bake, 155, shard).position, pose_in(plain, 35, shard).position),
              1e-3);
  }
}

}  // namespace
}  // namespace shatter::testing
