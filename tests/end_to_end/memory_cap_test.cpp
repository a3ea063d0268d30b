// Under any cap on memory, a run either says that it ran out or writes what it always does.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "program.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

class MemoryCap : public ::testing::Test {
 protected:
  void SetUp() override {
    if constexpr (SANITIZED != 0) GTEST_SKIP() << "sanitizers reserve terabytes of addresses";
    folder.write("cube.obj", read_bytes(source_path("samples/cube.obj")));
    folder.write("cube.mtl", read_bytes(source_path("samples/cube.mtl")));
  }

  /// `setup` is a shell command that comes first.
  [[nodiscard]] Finished capped(int kibibytes, const Arguments& arguments,
                                const std::string& setup = ":") const {
    Arguments command{"bash", "-c",
                      fmt::format(R"({}; ulimit -c 0 -v {}; exec "$0" "$@")", setup, kibibytes),
                      shatter_program()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run(command, folder.path());
  }

  /// Below this, the system cannot even load the program.
  [[nodiscard]] int lowest_cap() const {
    int cap = 4096;
    while (cap < highest_cap && capped(cap, {"--version"}).exit_code != 0) cap += 1024;
    return cap + 512;
  }

  /// Raises the cap by `step` KiB until the run succeeds.
  void expect_clean_at_every_cap(Arguments arguments, int step) const {
    SCOPED_TRACE(arguments.at(1));
    arguments.insert(arguments.end(), {"--threads", "1", "--json"});
    std::filesystem::remove_all(folder.path("out"));
    ASSERT_EQ(run_shatter(arguments, folder.path()).exit_code, 0);
    const auto whole = contents_of(folder.path("out"));
    std::filesystem::remove_all(folder.path("out"));

    int failures = 0;
    for (int cap = lowest_cap(); cap < highest_cap; cap += step, ++failures) {
      SCOPED_TRACE(fmt::format("ulimit -v {}", cap));
      const Finished finished = capped(cap, arguments);
      if (finished.exit_code == 0) break;
      // Just above the lowest cap, a library of the system may still crash while it is loaded.
      if (failures < 3 && capped(cap, {"--version"}).exit_code > 128) continue;
      ASSERT_EQ(finished.exit_code, 1) << finished.err;
      ASSERT_THAT(finished.json().at("error").text(), HasSubstr("out of memory"));
      ASSERT_FALSE(std::filesystem::exists(folder.path("out")));
    }
    EXPECT_GT(failures, 0);
    EXPECT_EQ(contents_of(folder.path("out")), whole);
  }

  static constexpr int highest_cap = 500'000;
  ScratchFolder folder;
};

TEST_F(MemoryCap, BulletRunsOutWithTheUsualMessage) {
  for (const std::string contacts : {"fast", "bullet"}) {
    expect_clean_at_every_cap({"bake", "cube.obj", "--shards", "500", "--frames", "3", "--set",
                               "simulation.contacts=" + contacts},
                              700);
  }
}

TEST_F(MemoryCap, ASoundInputIsNeverCalledDamagedNorAnImageLeftOut) {
  const std::string fbx = source_path("tests/looks/cases/blender_tiled_pbr.fbx");
  expect_clean_at_every_cap({"fracture", fbx, "--shards", "4"}, 700);
  const std::string jar = source_path("samples/closeups/jar.obj");
  expect_clean_at_every_cap({"fracture", jar, "--shards", "4", "--interior-detail"}, 2000);
}

TEST_F(MemoryCap, AGlbIsNeverCutShort) {
  expect_clean_at_every_cap({"fracture", "cube.obj", "--shards", "1500", "--emit", "glb"}, 1000);
}

TEST_F(MemoryCap, ManyCoresDoNotUseUpTheCapOfASmallBake) {
  const std::string many_cores =
      "export LD_PRELOAD='" MANY_CORES "' GLIBC_TUNABLES=glibc.malloc.arena_max=256";
  for (const int cap : {150'000, 300'000, 600'000, 1'000'000, 2'100'000}) {
    const Finished finished =
        capped(cap, {"bake", "cube.obj", "--shards", "500", "--frames", "3"}, many_cores);
    EXPECT_EQ(finished.exit_code, 0) << cap << ": " << finished.err;
  }
}

}  // namespace
}  // namespace shatter::testing
