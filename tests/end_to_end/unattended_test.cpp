// What a build system, a farm or a memory cap does to a run that nobody watches.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "program.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Unattended : public ::testing::Test {
 protected:
  Unattended() {
    folder.write("cube.obj", read_bytes(source_path("samples/cube.obj")));
    folder.write("cube.mtl", read_bytes(source_path("samples/cube.mtl")));
    folder.write("tetra.obj", tetrahedron_obj);
    folder.write("tetra.toml", quick_recipe("tetra.obj"));
  }

  /// In `script`, $0 is the program.
  [[nodiscard]] Finished shell(const std::string& script) const {
    return run({"bash", "-c", script, shatter_program()}, folder.path());
  }

  void write_build_files() const {
    const std::string command = '\'' + shatter_program() + "' bake tetra.toml --depfile tetra.d";
    folder.write("Makefile", "out/tetra.json:\n\t" + command + "\n-include tetra.d\n");
    folder.write("build.ninja", "rule bake\n  command = " + command +
                                    "\n  depfile = tetra.d\nbuild out/tetra.json: bake\n");
  }

  [[nodiscard]] bool bakes(const std::string& tool) const {
    const Finished finished = shell("2>&1 " + tool);
    EXPECT_EQ(finished.exit_code, 0) << finished.out;
    return finished.out.find("wrote out/tetra.json") != std::string::npos;
  }

  void set_age(const std::string& name, int hours) const {
    std::filesystem::last_write_time(
        folder.path(name),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
  }

  ScratchFolder folder;
};

TEST_F(Unattended, MakeAndNinjaFollowAnInputOfAnyName) {
  write_build_files();
  for (const std::string name :
       {"a=b.obj", "a;touch ran;.obj", "a|b.obj", "a%b.obj", "a'b.obj", "a&b.obj", "a?b.obj",
        "a*b.obj", "a[b].obj", "a\"b.obj", "a: b.obj", "a:b.obj", "a (1).obj"}) {
    folder.write("tetra.toml", "input = '''" + name + "'''\nsimulation.frames = 2\n");
    for (const std::string tool : {"make", "ninja"}) {
      SCOPED_TRACE(fmt::format("{} with {}", tool, name));
      std::filesystem::remove_all(folder.path("out"));
      folder.write(name, tetrahedron_obj);
      EXPECT_TRUE(bakes(tool));
      EXPECT_FALSE(bakes(tool));
      set_age(name, -1);
      EXPECT_TRUE(bakes(tool));
    }
  }
  EXPECT_FALSE(std::filesystem::exists(folder.path("ran")));
}

TEST_F(Unattended, ATargetThatMakeWouldMisreadIsRefusedBeforeAnythingIsWritten) {
  for (const std::string out : {"a=b", "a;b", "a|b", "a%b"}) {
    const Finished finished =
        run_shatter({"bake", "tetra.toml", "-o", out, "--depfile", "tetra.d"}, folder.path());
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.err, HasSubstr("Make would misread"));
    EXPECT_FALSE(std::filesystem::exists(folder.path(out)));
  }
  EXPECT_THAT(run_shatter({"bake", "tetra.toml", "-o", "a&b", "--depfile", "d"}, folder.path()).err,
              HasSubstr("Ninja may misread the &"));
}

TEST_F(Unattended, AMissingFileBakesAgainWhenItArrivesAndNotBefore) {
  write_build_files();
  folder.write("tetra.toml", quick_recipe("model/tetra.obj"));
  folder.write("model/tetra.obj", "mtllib tetra.mtl\nusemtl wood\n" + std::string(tetrahedron_obj));
  folder.write("model/tetra.mtl", "newmtl wood\nmap_Kd maps/wood.png\n");
  for (const std::string tool : {"make", "ninja"}) {
    SCOPED_TRACE(tool);
    ASSERT_EQ(shell("rm -rf out model/maps").exit_code, 0);
    EXPECT_TRUE(bakes(tool));
    EXPECT_FALSE(bakes(tool));
    ASSERT_EQ(shell("sleep 0.05; mkdir model/maps; cp out/tetra.png model/maps/wood.png").exit_code,
              0);
    EXPECT_TRUE(bakes(tool));
    EXPECT_FALSE(bakes(tool));
  }
}

TEST_F(Unattended, BakesWhoseDepfilesLieWhereAFileIsMissingComeToRest) {
  folder.write("a&b.obj", "mtllib missing.mtl\n" + std::string(tetrahedron_obj));
  folder.write("tetra.toml", quick_recipe("a&b.obj"));
  const std::string command = '\'' + shatter_program() + "' bake tetra.toml --name ";
  folder.write("Makefile", "all: out/a.json out/b.json\nout/%.json:\n\t" + command +
                               "$* --depfile $*.d\n-include a.d b.d\n");
  folder.write("build.ninja", "builddir = out\nrule bake\n  command = " + command +
                                  "$name --depfile $name.d\n  depfile = $name.d\n"
                                  "build out/a.json: bake\n  name = a\n"
                                  "build out/b.json: bake\n  name = b\n");
  for (const std::string tool : {"make", "ninja -j1"}) {
    SCOPED_TRACE(tool);
    ASSERT_EQ(shell("rm -rf out *.d *.link").exit_code, 0);
    EXPECT_THAT(shell("2>&1 " + tool).out, HasSubstr("wrote out/b.json"));
    ASSERT_EQ(shell(tool).exit_code, 0);  // The second depfile was new to the first bake.
    EXPECT_THAT(shell("2>&1 " + tool).out, Not(HasSubstr("wrote")));
  }
}

TEST_F(Unattended, AReportThatCannotBePrintedLeavesEarlierOutputAsItWas) {
  for (const std::string command :
       {"bake tetra.toml --depfile out/tetra.d", "fracture tetra.toml", "pattern tetra.toml"}) {
    SCOPED_TRACE(command);
    const std::string line = "\"$0\" " + command;
    ASSERT_EQ(shell("rm -rf out").exit_code, 0);
    EXPECT_EQ(shell(line + " --json >/dev/full").exit_code, 1);
    EXPECT_FALSE(std::filesystem::exists(folder.path("out")));

    ASSERT_EQ(shell(line).exit_code, 0);
    const auto before = contents_of(folder.path("out"));
    EXPECT_EQ(shell(line + " --seed 2 --json >/dev/full").exit_code, 1);
    EXPECT_EQ(contents_of(folder.path("out")), before);
  }
}

TEST_F(Unattended, AFailedRunTakesBackTheLinksOfItsDepfile) {
  folder.write("a&b.obj", tetrahedron_obj);
  const std::string line = R"("$0" bake 'a&b.obj' --name a --frames 2 --depfile out/a.d --json)";
  EXPECT_EQ(shell(line + " >/dev/full").exit_code, 1);
  EXPECT_FALSE(std::filesystem::exists(folder.path("out")));

  ASSERT_EQ(shell(line).exit_code, 0);
  const auto before = contents_of(folder.path("out"));
  EXPECT_EQ(shell(line + " >/dev/full").exit_code, 1);
  EXPECT_EQ(contents_of(folder.path("out")), before);
}

TEST_F(Unattended, AClosedStreamIsNotTakenForAFile) {
  const Finished unreported = shell(R"("$0" bake tetra.toml --json >&-)");
  EXPECT_EQ(unreported.exit_code, 1);
  EXPECT_THAT(unreported.err, HasSubstr("cannot write to stdout"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("out")));
  EXPECT_EQ(shell(R"("$0" bake tetra.toml <&- >&- 2>&- && "$0" verify out/tetra.json)").exit_code,
            0);
  EXPECT_EQ(
      shell(R"("$0" batch tetra.toml --force <&- 2>&- && "$0" verify out/tetra.json)").exit_code,
      0);
}

TEST_F(Unattended, ASlurmTaskThatIsSubmittedAgainTakesOnlyItsSlice) {
  const auto task = [&](int id, int first, int last, int count) {
    return shell(fmt::format(
        "SHATTER=echo SLURM_ARRAY_TASK_ID={} SLURM_ARRAY_TASK_MIN={} SLURM_ARRAY_TASK_MAX={} "
        "SLURM_ARRAY_TASK_COUNT={} bash '{}' in out",
        id, first, last, count, source_path("samples/pipelines/slurm_array.sbatch")));
  };
  EXPECT_EQ(task(7, 7, 7, 1).exit_code, 2);
  EXPECT_THAT(task(3, 1, 20, 20).out, HasSubstr("--slice 3/20"));
  EXPECT_THAT(task(7, 7, 7, 1).out, HasSubstr("--slice 7/20"));
  EXPECT_THAT(task(1, 1, 1, 1).out, HasSubstr("--slice 1/20"));
  EXPECT_THAT(task(9, 1, 12, 3).out, HasSubstr("--slice 9/20"));
  EXPECT_THAT(task(6, 5, 8, 4).out, HasSubstr("--slice 6/20"));
  EXPECT_EQ(task(21, 21, 21, 1).exit_code, 2);
  EXPECT_THAT(task(0, 0, 3, 4).out, HasSubstr("--slice 1/4"));
  EXPECT_THAT(task(2, 2, 2, 1).out, HasSubstr("--slice 3/4"));
}

TEST_F(Unattended, ADryRunSeesThatSlicesAndBlowsCostMoreThanLumps) {
  const auto estimate = [&](Arguments flags) {
    flags.insert(flags.begin(), {"bake", "cube.obj", "--dry-run"});
    return report_of(flags, folder.path());
  };
  const Value lumps = estimate({"--shards", "1000"});
  const Value slices = estimate({"--shards", "1000", "--pattern", "slices"});
  const Value blows = estimate({"--shards", "10", "--set", "dynamic.max_shards=10000"});
  EXPECT_THAT(lumps.at("warnings").items(), ::testing::IsEmpty());
  for (const Value* costly : {&slices, &blows}) {
    EXPECT_GT(costly->at("simulation_seconds").number(),
              10 * lumps.at("simulation_seconds").number());
    EXPECT_THAT(costly->at("warnings").at(0).text(), HasSubstr("may take minutes"));
  }
}

TEST_F(Unattended, AZoneThatMissesOnlyTheChosenShardsSaysSo) {
  folder.write("apart.toml", R"(input = "cube.obj"
    [[fracture]]
    shards = 30
    [[fracture]]
    pattern = "slices"
    shards = 2
    within = { sphere = { at = [0.5, 0.6, 0.5], radius = 0.2 } }
    near = { sphere = { at = [-0.5, 0.1, -0.5], radius = 0.2 } })");
  const Finished finished = run_shatter({"fracture", "apart.toml"}, folder.path());
  EXPECT_EQ(finished.exit_code, 2);
  EXPECT_THAT(finished.err, HasSubstr("none of the shards that pass its near"));
  EXPECT_THAT(finished.err, Not(HasSubstr("no part of the model")));
}

}  // namespace
}  // namespace shatter::testing
