#include <gmock/gmock.h>

#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

TEST(CommandLine, PrintsItsVersion) {
  EXPECT_THAT(run_shatter({"--version"}).out,
              ::testing::MatchesRegex("shatter [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

}  // namespace
}  // namespace shatter::testing
