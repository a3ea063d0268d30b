// The union drops shells that are thinner than its tolerance, so it fails on a model of only those.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>

#include "program.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

/// A unit square from x = z = `start`, with this thickness at its least and its greatest x.
std::string film_obj(double start, std::array<double, 2> thickness) {
  std::string text;
  for (int corner = 0; corner < 8; ++corner) {
    const int x = corner % 2, y = corner / 2 % 2, z = corner / 4;
    text += fmt::format("v {} {} {}\n", start + x, y * thickness.at(x), start + z);
  }
  return text +
         "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\n"
         "f -7 -5 -1 -3\n";
}

TEST(FailedUnion, OverlapsThatAreLeftAreWarnedOf) {
  const ScratchFolder folder;
  folder.write("films.obj", film_obj(0, {1e-6, 1e-6}) + film_obj(0.5, {1e-6, 1e-6}));
  const Finished finished = run_shatter({"fracture", "films.obj", "--shards", "1"}, folder.path());
  EXPECT_EQ(finished.exit_code, 0);
  EXPECT_THAT(finished.err,
              HasSubstr("warning: films.obj is not a sound solid, so repair could not unite"));
}

TEST(FailedUnion, ABodyThatPassesThroughItselfIsRemeshedWithNoOverlapLeft) {
  const ScratchFolder folder;
  folder.write("film.obj", film_obj(0, {1e-6, -0.75e-6}));
  ASSERT_THAT(
      run_shatter({"inspect", "film.obj", "--repair", "unite", "--json"}, folder.path()).out,
      HasSubstr(R"("step": "unite", "count": 0)"));

  const Finished finished = run_shatter({"fracture", "film.obj", "--shards", "1"}, folder.path());
  EXPECT_EQ(finished.exit_code, 0);
  EXPECT_THAT(finished.err,
              HasSubstr("warning: film.obj is not a sound solid, so repair remeshed"));
  EXPECT_THAT(run_shatter({"inspect", "out/film.shards.obj", "--json"}, folder.path()).out,
              HasSubstr("\"self_crossings\": 0,"));
}

}  // namespace
}  // namespace shatter::testing
