// Each recipe in shots/ is a real shot, which must do what its first line says.

#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <sstream>

#include "geometry/box.h"
#include "program.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;

Vec3 vector_of(const Value& list) {
  return {list.items()[0].number(), list.items()[1].number(), list.items()[2].number()};
}

class Shots : public ::testing::Test {
 protected:
  /// Bakes a shot with `settings` changed.
  void bake(const std::string& name, const Arguments& settings = {}) {
    Arguments words{"bake",   source_path("tests/end_to_end/shots/" + name + ".toml"),
                    "--emit", "events,transforms",
                    "--name", "a",
                    "-o",     "."};
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    report_of(words, folder.path());
    manifest = read_json(folder.path("a.json"));
    warnings.clear();
    for (const Value& warning : manifest.at("warnings").items()) warnings.push_back(warning.text());
    breaks = read_json(folder.path("a.events.json")).at("events").items();
    std::erase_if(breaks, [](const Value& event) { return event.at("type").text() != "break"; });

    places.assign(static_cast<std::size_t>(manifest.at("frame_count").integer()), {});
    std::istringstream table(read_bytes(folder.path("a.transforms.csv")));
    std::string line;
    for (std::getline(table, line); std::getline(table, line);) {
      std::ranges::replace(line, ',', ' ');
      std::size_t frame = 0, shard = 0;
      Vec3 at;
      std::istringstream(line) >> frame >> shard >> at.x >> at.y >> at.z;
      places.at(frame).push_back(at);
    }
  }

  /// The groups of `pattern` in the first warning that has it.
  [[nodiscard]] std::vector<double> figures_in(const std::string& pattern) const {
    std::vector<double> figures;
    for (const std::string& warning : warnings) {
      std::smatch found;
      if (!std::regex_search(warning, found, std::regex(pattern))) continue;
      for (std::size_t i = 1; i < found.size(); ++i) figures.push_back(std::stod(found[i]));
      break;
    }
    return figures;
  }

  /// Whether two shards are still as far apart as they began.
  [[nodiscard]] bool hold_together(std::size_t frame, std::size_t a, std::size_t b) const {
    return std::abs(distance(places[frame][a], places[frame][b]) -
                    distance(places[0][a], places[0][b])) < 1e-4;
  }

  ScratchFolder folder;
  Value manifest;
  std::vector<std::string> warnings;
  std::vector<Value> breaks;
  std::vector<std::vector<Vec3>> places;  ///< Per frame and shard.
};

TEST_F(Shots, EachBulletChipsThePillar) {
  bake("bullets", {"simulation.frames=240"});
  EXPECT_THAT(warnings, Contains(AllOf(HasSubstr("\"rebar_0\""), HasSubstr("\"rebar_5\""))));
  for (const auto& [frame, hit] :
       {std::pair{18U, Vec3{0.2, 1.5, 0.25}}, {108U, {-0.2, 1.1, 0.25}}, {198U, {0, 1.3, 0.25}}}) {
    int sprayed = 0;
    for (std::size_t shard = 0; shard < places[0].size(); ++shard) {
      if (distance(places[frame - 1][shard], hit) < 0.2 && places[frame + 20][shard].z > 0.4)
        ++sprayed;
    }
    EXPECT_GE(sprayed, 15) << frame;
  }
}

TEST_F(Shots, FarChipsCanBeKeptIn) {
  bake("far_chips", {"simulation.keep_within={box=[[-4,-1,-4],[4,5,4]]}"});
  const Vec3 extent =
      vector_of(manifest.at("bounds").at("max")) - vector_of(manifest.at("bounds").at("min"));
  EXPECT_LT(extent[max_axis(extent)], 12);
}

TEST_F(Shots, AHeavyBallGoesThroughACrateAndSnapsItsPlanks) {
  int snapped = 0;
  for (const std::string seed : {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"}) {
    bake("crate", {"seed=" + seed, "simulation.frames=40"});
    const Value& ball = manifest.at("projectiles").items()[0];
    EXPECT_LT(vector_of(ball.at("positions").items()[14]).y, 0.4) << seed;

    for (const char* plank : {"plankx_t1", "plankx_t2", "plankx_t3", "plankx_t4"}) {
      std::vector<std::size_t> leaders;  // A shard of each piece.
      for (std::size_t shard = 0; shard < places[0].size(); ++shard) {
        if (manifest.at("shards").at(shard).at("object") != Value(plank)) continue;
        const auto holds = [&](std::size_t other) { return hold_together(8, shard, other); };
        if (std::ranges::none_of(leaders, holds)) leaders.push_back(shard);
      }
      snapped += leaders.size() >= 2 && leaders.size() <= 4 ? 1 : 0;
    }
  }
  // The four planks in its way snap, rather than split into their eight darts.
  EXPECT_EQ(snapped, 40);
}

TEST_F(Shots, APlankThatOnlyLiesOnTrestlesSnapsInTwo) {
  for (const std::string seed : {"1", "2", "3"}) {
    bake("trestles", {"seed=" + seed, "simulation.frames=12"});
    std::map<std::size_t, double> pieces;  // The share of the volume that goes with a shard.
    for (std::size_t shard = 0; shard < places[0].size(); ++shard) {
      const auto piece = std::ranges::find_if(
          pieces, [&](const auto& known) { return hold_together(11, shard, known.first); });
      pieces[piece == pieces.end() ? shard : piece->first] +=
          manifest.at("shards").at(shard).at("volume").number() / manifest.at("volume").number();
    }
    EXPECT_EQ(std::ranges::count_if(pieces, [](const auto& piece) { return piece.second > 0.35; }),
              2)
        << seed;
  }
}

TEST_F(Shots, WoodThatDoesNotSnapStillSplintersUnderEachBlow) {
  // A blow beside a trestle bends nothing, and another follows it at once.
  const auto loosened_by = [&](const std::string& balls) {
    bake("trestles", {"simulation.frames=8", "projectile=[" + balls + "]"});
    int parted = 0;
    for (const Value& bond : manifest.at("bonds").items()) {
      const Value& pair = bond.at("shards");
      parted += hold_together(7, static_cast<std::size_t>(pair.at(0).integer()),
                              static_cast<std::size_t>(pair.at(1).integer()))
                    ? 0
                    : 1;
    }
    return parted;
  };
  const std::string first = "{radius=0.05,mass=8,at=[-0.92,0.4,0],velocity=[0,-25,0]}";
  const std::string second = "{radius=0.05,mass=8,at=[0.92,0.4,0],velocity=[0,-25,0],time=0.03}";
  const int once = loosened_by(first);
  EXPECT_GT(once, 0);
  EXPECT_GT(loosened_by(first + "," + second), 1.3 * once);
}

TEST_F(Shots, NoiseKeepsToItsBudget) {
  const std::string recipe = source_path("tests/end_to_end/shots/noise_budget.toml");
  for (const int budget : {20'000, 50'000}) {
    const Value report = report_of(
        {"fracture", recipe, "--set", "fracture.0.noise.max_triangles=" + std::to_string(budget)},
        folder.path());
    EXPECT_LE(report.at("triangle_count").integer(), budget + 12);
  }
}

TEST_F(Shots, ANudgeIsNoBreak) {
  bake("phantom_break", {"simulation.frames=90"});
  ASSERT_FALSE(breaks.empty());
  EXPECT_GT(breaks[0].at("time").number(), 0.6);
}

TEST_F(Shots, AWeakBlastIsToldASpeedThatIsEnough) {
  bake("near_levels", {"simulation.frames=40"});
  const std::vector<double> speeds =
      figures_in("force.0 .* needed ([0-9.]+) m/s .* ([0-9.]+) m/s arrived");
  ASSERT_EQ(speeds.size(), 2U);
  EXPECT_TRUE(breaks.empty());
  bake("near_levels", {"simulation.frames=40",
                       "force.0.speed=" + std::to_string(1.02 * 6 * speeds[0] / speeds[1])});
  EXPECT_FALSE(breaks.empty());
}

TEST_F(Shots, ThinGlassIsToldAMinSizeThatCuts) {
  bake("small_min_size", {"simulation.frames=30"});
  const std::vector<double> size =
      figures_in("min_size is 0.03 m, which is too large.* ([0-9.]+) m or less");
  ASSERT_EQ(size.size(), 1U);
  const std::size_t uncut = places[0].size();
  bake("small_min_size", {"simulation.frames=30", "dynamic.min_size=" + std::to_string(size[0])});
  EXPECT_GT(places[0].size(), uncut);
}

}  // namespace
}  // namespace shatter::testing
