#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "base/json.h"
#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

/// The heights of the vertices of each object of an OBJ file.
std::vector<std::vector<double>> heights_by_object(const std::string& path) {
  std::vector<std::vector<double>> objects;
  std::istringstream lines(read_bytes(path));
  for (std::string line; std::getline(lines, line);) {
    if (line[0] == 'o') objects.emplace_back();
    if (line[0] == 'v') objects.back().push_back(std::stod(line.substr(line.find(' ', 2))));
  }
  return objects;
}

TEST(SimulationFiles, EventsStartWithTheHitAndAreThinned) {
  const ScratchFolder folder;
  const Value report = report_of(
      {"bake", source_path("samples/scenes/brick_wall.toml"), "--emit", "events"}, folder.path());
  const Value file = read_json(folder.path("out/" + report.at("files").at("events").text()));
  const Value& first = file.at("events").at(0);
  EXPECT_EQ(first.at("type").text(), "break");
  EXPECT_NEAR(first.at("time").number(), 2.0 / 11, 0.02);  // The ball has 2 m to go.
  EXPECT_NEAR(first.at("at").at(0).number(), -0.4, 0.1);
  EXPECT_GT(first.at("shards").items().size(), 10U);

  std::map<std::string, double> latest{{"break", -1}, {"impact", -1}};
  for (const Value& event : file.at("events").items()) {
    double& before = latest.at(event.at("type").text());
    EXPECT_GT(event.at("time").number(), before + 0.049);
    EXPECT_GT(event.at("impulse").number(), 0);
    before = event.at("time").number();
  }
  EXPECT_GT(latest["impact"], 0.7);

  const Value manifest = read_json(folder.path("out/brick_wall.json"));
  const Value& path = manifest.at("projectiles").at(0).at("positions");
  EXPECT_EQ(path.items().size(), 420U);
  EXPECT_NEAR(path.at(6).at(2).number(), -2.5 + 1.1, 1e-4);
}

TEST(SimulationFiles, HullsKeepTheirLimitAndEndOnTheGround) {
  const ScratchFolder folder;
  (void)report_of({"bake", source_path("samples/cube.obj"), "--shards", "12", "--ground=-3",
                   "--emit", "hulls", "--set", "output.hull_vertices=10"},
                  folder.path());
  for (const auto& [name, low] : {std::pair{"hulls", 0.0}, {"hulls.final", -3.0}}) {
    const auto hulls = heights_by_object(folder.path(std::string("out/cube.") + name + ".obj"));
    EXPECT_EQ(hulls.size(), 12U);
    for (const std::vector<double>& heights : hulls) {
      EXPECT_LE(heights.size(), 10U);
      EXPECT_THAT(heights, ::testing::Each(::testing::DoubleNear(low + 0.5, 0.51)));
    }
  }
}

TEST(SimulationFiles, AMotionSeedChangesTheTextureAndNotTheMesh) {
  const ScratchFolder folder;
  for (const char* seed : {"1", "2"}) {
    (void)report_of({"bake", source_path("samples/cube.obj"), "--shards", "12", "--frames", "30",
                     "--motion-seed", seed, "-o", seed},
                    folder.path());
  }
  EXPECT_EQ(read_bytes(folder.path("1/cube.obj")), read_bytes(folder.path("2/cube.obj")));
  EXPECT_NE(read_bytes(folder.path("1/cube.png")), read_bytes(folder.path("2/cube.png")));
}

TEST(SimulationFiles, TheOtherSampleScenesBakeWithoutWarnings) {
  for (const std::string name : {"overhang", "whirlwind", "plough"}) {
    const Value report = report_of({"bake", source_path("samples/scenes/" + name + ".toml")});
    EXPECT_EQ(report.at("warnings").items().size(), 0U) << name;
  }
}

TEST(SimulationFiles, TheWindscreenAndThePlankBakeWithoutWarnings) {
  for (const std::string name : {"windscreen", "plank"}) {
    const Value report = report_of({"bake", source_path("samples/presets/" + name + ".toml")});
    EXPECT_EQ(to_json(report.at("warnings")), to_json(Value::list())) << name;
  }
}

TEST(SimulationFiles, ASheetOfNoGivenThicknessGetsAWarning) {
  const Finished done = run_shatter({"fracture", source_path("samples/windscreen.obj")});
  EXPECT_THAT(done.err, ::testing::HasSubstr("so repair thickened 1 sheet"));
}

TEST(SimulationFiles, ABakeThatBendsHasTheSameBytesOnOneThreadAndOnTwo) {
  for (const std::string name : {"windscreen", "reinforced_pillar"}) {
    const ScratchFolder folder;
    for (const std::string threads : {"1", "2"}) {
      report_of({"bake", source_path("samples/presets/" + name + ".toml"), "--frames", "45",
                 "--emit", "glb,transforms", "--threads", threads, "-o", folder.path(threads)});
    }
    EXPECT_EQ(read_json(folder.path("1/" + name + ".json")).at("bends"), Value(true));
    EXPECT_EQ(contents_of(folder.path("1")), contents_of(folder.path("2"))) << name;
  }
}

TEST(SimulationFiles, BudgetsBoundPenetrationAndLoss) {
  // A press comes down through the cube and on to the ground, or stops 0.3 m into it.
  const ScratchFolder folder;
  const auto pressed = [&](double height, const std::string& budget) {
    const std::string recipe = fmt::format(
        "input = '{}'\nfracture = [{{ shards = 1 }}]\nsimulation.frames = 70\nbudget = {{ {} }}\n"
        "[[collider]]\nbox = [[-2, 1, -2], [2, 1.05, 2]]\n"
        "keys = [{{ time = 0 }}, {{ time = 1, at = [0, {}, 0] }}]\n",
        source_path("samples/cube.obj"), budget, height);
    return run_shatter({"bake", folder.write("press.toml", recipe), "--json"});
  };
  EXPECT_EQ(pressed(1.1, "max_penetration = 0.001, max_lost = 0").exit_code, 0);
  EXPECT_EQ(pressed(0.725, "max_penetration = 0.35").exit_code, 0);
  const Finished deep = pressed(0.725, "max_penetration = 0.1");
  EXPECT_EQ(deep.exit_code, 4);
  EXPECT_THAT(deep.err, ::testing::HasSubstr("budget.max_penetration is 0.1"));

  EXPECT_EQ(pressed(0.025, "max_lost = 1").exit_code, 0);
  const Finished lost = pressed(0.025, "max_lost = 0");
  EXPECT_EQ(lost.exit_code, 4);
  EXPECT_THAT(lost.err, ::testing::HasSubstr("budget.max_lost is 0"));
}

}  // namespace
}  // namespace shatter::testing
