// Ductile bonds, held to the theory of plastic beams.

#include <gmock/gmock.h>

#include "built_scenes.h"

namespace shatter::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr double steel_strength = 250e6;
constexpr double steel_density = 7850;
constexpr double gravity = 9.81;

double degrees_turned(const Simulated& run, Index shard, int frame) {
  const double cosine = std::min(1.0, std::abs(run.tracks.pose(frame, shard).rotation.w));
  return 2 * std::acos(cosine) / radians(1);
}

Index count_torn(const Simulated& run) {
  return static_cast<Index>(std::ranges::count_if(
      run.tracks.break_frames, [&](int frame) { return frame < run.tracks.frame_count; }));
}

double energy(const Simulated& run, int frame, bool counts_speed) {
  double sum = 0;
  for (Index i = 0; i < run.tracks.shard_count; ++i) {
    const double mass = run.fracture.substance_of(i).density * run.fracture.shards[i].mass.volume;
    const double height =
        (run.tracks.pose(frame, i).position.y + run.tracks.pose(frame - 1, i).position.y) / 2;
    sum +=
        mass * (gravity * height + (counts_speed ? length_squared(run.velocity(i, frame)) / 2 : 0));
  }
  return sum;
}

/// A level bar, held at x = 0, with a weight on its other end. The weight is the last shard.
struct Cantilever {
  double width = 0.02, height = 0.02, span = 1;
  int slices = 20;

  [[nodiscard]] double plastic_moment() const {
    return steel_strength * width * height * height / 4;
  }

  /// `load` is the moment at the first free bond, over the plastic moment.
  [[nodiscard]] Simulated loaded(double load, const std::string& keys = "") const {
    const double side = span / 5, free = span - span / slices;
    const double own = steel_density * width * height * free * free / 2;
    const double mass = (load * plastic_moment() / gravity - own) / (free + side / 2);
    return built(
        {{"Bar", block_on({span / 2, 5 - height / 2, 0}, {span, height, width})},
         {"Weight", block_on({span + side / 2, 5 - side / 2, 0}, {side, side, side})}},
        fmt::format("[[part]]\nobjects = ['Bar']\nmaterial = {{ base = 'steel', {} }}\n"
                    "fracture = [{{ pattern = 'slices', shards = {} }}]\n"
                    "[[part]]\nobjects = ['Weight']\nfracture = []\n"
                    "material = {{ base = 'steel', density = {} }}\n"
                    "[simulation]\nframes = 240\nground = 0\n[bonds]\n"
                    "[[anchor]]\nbox = [[-1, 0, -1], [0.001, 9, 1]]\n",
                    keys.empty() ? "ductility = 120" : keys, slices, mass / (side * side * side)));
  }
};

TEST(Bending, BarsYieldAtTheirPlasticMoment) {
  for (const Cantilever bar :
       {Cantilever{0.01, 0.01, 0.4}, Cantilever{0.02, 0.02, 1}, Cantilever{0.03, 0.08, 2}}) {
    const Simulated under = bar.loaded(0.9), over = bar.loaded(1.15);
    EXPECT_EQ(under.count_moved(under.last()), 0U) << bar.height;
    EXPECT_THAT(under.tracks.yield_frames, IsEmpty());
    EXPECT_GT(degrees_turned(over, over.tracks.shard_count - 1, over.last()), 2) << bar.height;
  }
}

TEST(Bending, TheWorkIsMomentTimesAngleAndTheBarRests) {
  for (const double load : {1.3, 1.6}) {
    const Cantilever bar;
    const Simulated run = bar.loaded(load);
    const double angle = radians(degrees_turned(run, run.tracks.shard_count - 1, run.last()));
    const double work = energy(run, 1, false) - energy(run, run.last(), false);
    EXPECT_NEAR(work / (bar.plastic_moment() * angle), 1, 0.2) << load;
    EXPECT_EQ(count_torn(run), 0U);
    EXPECT_THAT(run.stragglers, IsEmpty());
  }
}

TEST(Bending, NoJointAddsEnergy) {
  const Cantilever bar;
  const Simulated run = bar.loaded(1.6);
  double least = energy(run, 1, true);
  for (int frame = 2; frame <= run.last(); ++frame) {
    // The centres' speeds leave out the little that is in spin.
    EXPECT_LT(energy(run, frame, true), least + 0.01 * bar.plastic_moment()) << frame;
    least = std::min(least, energy(run, frame, true));
  }
}

TEST(Bending, ABarCurvesOverSeveralBondsAndTheRestStaysOneBody) {
  const Simulated run = Cantilever().loaded(1.6);
  EXPECT_GE(run.chunk_count(run.last()), 4U);
  EXPECT_LE(run.chunk_count(run.last()), 10U);
}

TEST(Bending, ABondTearsPastItsDuctility) {
  const Simulated run = Cantilever().loaded(1.6, "ductility = 5");
  EXPECT_EQ(count_torn(run), 1U);
  EXPECT_LT(run.tracks.pose(run.last(), run.tracks.shard_count - 1).position.y, 0.5);
}

Simulated struck_sheet(const std::string& material, double thickness, double speed,
                       const std::string& keys = "") {
  return built({{"sheet", block_on({}, {0.8, 0.8, thickness})}},
               fmt::format("material = '{}'\nfracture = [{{ shards = 70 }}]\n[bonds]\n"
                           "[[anchor]]\nbox = [[-1, -1, -1], [-0.399, 2, 1]]\n"
                           "[[anchor]]\nbox = [[0.399, -1, -1], [1, 2, 1]]\n"
                           "[[projectile]]\nradius = 0.08\nmass = 5\nat = [0, 0.4, 0.2]\n"
                           "velocity = [0, 0, {}]\n[simulation]\nframes = 90\n{}",
                           material, -speed, keys));
}

TEST(Dents, ASheetKeepsItsDentAndComesToRest) {
  for (const auto& [material, thickness, speed] :
       {std::tuple{"steel", 0.001, 20}, {"laminated_glass", 0.006, 7}}) {
    const Simulated run = struck_sheet(material, thickness, speed);
    EXPECT_GT(run.count_moved(run.last(), 0.01), 0U) << material;
    EXPECT_EQ(run.count_moved(run.last(), 0.3), 0U) << material;
    EXPECT_EQ(count_torn(run), 0U) << material;
    EXPECT_THAT(run.stragglers, IsEmpty()) << material;
  }
}

TEST(Dents, AHardHitTears) { EXPECT_GT(count_torn(struck_sheet("steel", 0.001, 150)), 0U); }

TEST(Dents, StockBulletDentsToo) {
  const Simulated run = struck_sheet("steel", 0.001, 20, "contacts = 'bullet'");
  EXPECT_GT(run.count_moved(run.last(), 0.01), 0U);
  EXPECT_EQ(run.count_moved(run.last(), 0.3), 0U);
}

TEST(Bending, SnappedWoodHangsByItsFibres) {
  const auto tip_height = [](int ductility) {
    const Simulated run = built(
        {{"plank", block_on({1.5, 4, 0}, {3, 0.02, 0.2})}},
        fmt::format("material = {{ base = 'wood', ductility = {} }}\n"
                    "fracture = [{{ pattern = 'slices', shards = 12 }}]\n[bonds]\noverload = true\n"
                    "[[anchor]]\nbox = [[-1, 0, -1], [0.001, 9, 1]]\n[simulation]\nground = 0\n",
                    ductility));
    return run.bounds(run.last()).min.y;
  };
  EXPECT_LT(tip_height(0), 0.01);
  EXPECT_NEAR(tip_height(150), 2, 1);
}

TEST(Bending, TooFewShardsGetAWarning) {
  const auto warnings_for = [](int shards) {
    return built({{"bar", block_on({}, {1, 0.02, 0.02})}},
                 fmt::format(
                     "material = 'steel'\nfracture = [{{ pattern = 'slices', shards = {} }}]\n"
                     "[bonds]\n[simulation]\nframes = 2\n",
                     shards))
        .warnings;
  };
  EXPECT_THAT(warnings_for(2), Contains(HasSubstr("too few to bend")));
  EXPECT_THAT(warnings_for(12), Not(Contains(HasSubstr("too few to bend"))));
}

}  // namespace
}  // namespace shatter::testing
