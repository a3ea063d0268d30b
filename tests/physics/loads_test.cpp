// With `overload`, weight, contacts and inertia break whatever cannot bear them.

#include <gmock/gmock.h>

#include <numeric>

#include "built_scenes.h"

namespace shatter::testing {
namespace {

using ::testing::IsEmpty;

/// The volume of each chunk over the whole, the largest first.
std::vector<double> chunk_shares(const Simulated& run) {
  std::vector<double> shares(run.tracks.shard_count);
  double whole = 0;
  for (Index i = 0; i < run.tracks.shard_count; ++i) {
    shares[run.tracks.owner(run.last(), i)] += run.fracture.shards[i].mass.volume;
    whole += run.fracture.shards[i].mass.volume;
  }
  std::erase(shares, 0);
  for (double& share : shares) share /= whole;
  std::ranges::sort(shares, std::greater<>());
  return shares;
}

enum class Ends { lying, on_fixed_piers, anchored };

/// A beam that is borne at its ends. `load` is the greatest stress that statics gives it, over its
/// strength.
bool beam_fails(double span, double height, double load, const std::string& level, Ends ends) {
  const double support = span / 200, clear = span - 2 * support;
  const double stress =
      (ends == Ends::anchored ? 0.5 : 0.75) * 2400 * 9.81 * clear * clear / height;
  std::string recipe = fmt::format(
      "material = {{ strength = {} }}\nfracture = [{{ {} }}]\n[bonds]\noverload = true\n"
      "[simulation]\nframes = 20\nground = 0\n",
      stress / load, level);
  std::vector<NamedSolid> solids{{"Beam", block_on({0, 1, 0}, {span, height, 0.3})}};
  for (const double sign : {-1, 1}) {
    const Surface pier = block_on({sign * (span - support) / 2, 0, 0}, {support, 1, 1});
    const Box box = bounds_of(pier.positions);
    if (ends == Ends::on_fixed_piers) {
      solids.push_back({fmt::format("Pier{}", solids.size()), pier});
    } else {
      recipe += fmt::format("[[{}]]\nbox = [[{}, 0, -1], [{}, {}, 1]]\n",
                            ends == Ends::lying ? "collider" : "anchor", box.min.x, box.max.x,
                            ends == Ends::lying ? 1 : 3);
    }
  }
  if (ends == Ends::on_fixed_piers) {
    recipe +=
        "[[part]]\nobjects = ['Pier*']\nfixed = true\nfracture = []\n"
        "[[joint]]\nbetween = ['Beam', 'Pier*']\nstrength = 1000\n";
  }
  const Simulated run = built(solids, recipe);
  for (std::size_t i = 0; i < run.fracture.bonds.size(); ++i) {
    const auto [a, b] = run.fracture.bonds[i].shards;
    if (run.fracture.shards[a].object == run.fracture.shards[b].object &&
        run.tracks.break_frames[i] <= run.last())
      return true;
  }
  return false;
}

TEST(Loads, ABeamOnTwoSupportsFailsAtTheLoadOfStatics) {
  for (const Ends ends : {Ends::lying, Ends::on_fixed_piers, Ends::anchored}) {
    for (const auto& [span, height] : {std::pair{4.0, 0.2}, {9.0, 0.6}}) {
      for (const char* level : {"pattern = 'slices', shards = 60", "shards = 200"}) {
        // Cells that reach an anchor are held all over, which leaves the free span unknown.
        if (ends == Ends::anchored && level[0] != 'p') continue;
        SCOPED_TRACE(fmt::format("{} m, {}, ends {}", span, level, static_cast<int>(ends)));
        EXPECT_FALSE(beam_fails(span, height, 0.86, level, ends));
        EXPECT_TRUE(beam_fails(span, height, 1.14, level, ends));
      }
    }
  }
}

TEST(Loads, ALongBeamThatFallsBreaksIntoAFewLongPieces) {
  for (const int seed : {0, 1, 2}) {
    const Simulated run = scene("overhang", {fmt::format("seed={}", seed)});
    const std::vector<double> shares = chunk_shares(run);
    ASSERT_GE(shares.size(), 3U);
    EXPECT_GT(
        std::accumulate(shares.begin(),
                        shares.begin() + std::min<std::ptrdiff_t>(6, std::ssize(shares)), 0.0),
        0.7)
        << seed;
    EXPECT_THAT(run.warnings, IsEmpty());
  }
}

TEST(Loads, ASlabSnapsOverWhatItLandsOn) {
  const auto dropped = [](const std::string& tables) {
    return chunk_shares(built({{"Slab", block_on({0, 0.33, 0}, {5, 0.12, 2})}},
                              "material = 'concrete'\nfracture = [{ shards = 60 }]\n[bonds]\n"
                              "overload = true\n[simulation]\nframes = 60\n" +
                                  tables));
  };
  EXPECT_EQ(dropped("ground = 0.3").size(), 1U);
  const std::vector<double> shares =
      dropped("ground = 0\n[[collider]]\nbox = [[-0.1, 0, -2], [0.1, 0.3, 2]]");
  ASSERT_GE(shares.size(), 2U);
  EXPECT_LT(shares[0], 0.6);
  EXPECT_GT(shares[1], 0.15);
}

TEST(Loads, TheBuildingStandsUntilItsChargesAndThenCrushes) {
  const Simulated run = sample(
      "presets/building",
      {"part.0.fracture.0.shard_size=1", "part.1.fracture.0.size=[1.2,0.6,0.2]",
       "part.2.fracture.0.shards=8", "simulation.frames=1200", "simulation.until_rest=true"});
  EXPECT_GE(run.first_motion(), 30);
  EXPECT_LT(run.bounds(run.last()).max.y, run.bounds(0).max.y / 2);
  EXPECT_LT(chunk_shares(run).front(), 0.1);
  EXPECT_THAT(run.warnings, IsEmpty());
}

}  // namespace
}  // namespace shatter::testing
