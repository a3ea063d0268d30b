#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "base/paths.h"
#include "end_to_end/program.h"
#include "outputs/table.h"
#include "platform/staging.h"

namespace shatter::testing {
namespace {

class Batch : public ::testing::Test {
 public:
  void add_recipes(int count) const {
    folder.write("mesh/tetra.obj",
                 "mtllib tetra.mtl\nusemtl wood\n" + std::string(tetrahedron_obj));
    folder.write("mesh/tetra.mtl", "newmtl wood\nmap_Kd maps/wood.png\n");
    for (int i = 0; i < count; ++i) {
      folder.write("in/r" + std::to_string(i) + ".toml",
                   "seed = " + std::to_string(i) + '\n' + quick_recipe("../mesh/tetra.obj", 2));
    }
  }

  [[nodiscard]] static Arguments command(const std::string& out, Arguments flags = {}) {
    flags.insert(flags.begin(), {shatter_program(), "batch", "in", "--json", "-o", out});
    return flags;
  }
  [[nodiscard]] Finished batch(const std::string& out, const Arguments& flags = {}) const {
    return run(command(out, flags), folder.path());
  }

  /// How many it bakes.
  [[nodiscard]] std::int64_t bakes(const Arguments& flags = {}) const {
    return batch("out", flags).json().at("baked").integer();
  }

  [[nodiscard]] auto files_in(const std::string& out) const {
    return contents_of(folder.path(out));
  }
  [[nodiscard]] bool has(const std::string& path) const {
    return ::access(folder.path(path).c_str(), F_OK) == 0;
  }

  ScratchFolder folder;
};

TEST_F(Batch, AHundredWithOneBrokenResumeAfterAKill) {
  add_recipes(100);
  folder.write("in/r13.toml", "inptu = 1");
  const Finished whole = batch("whole");
  EXPECT_EQ(whole.exit_code, 2);
  EXPECT_EQ(whole.json().at("baked").integer(), 99);
  EXPECT_THAT(whole.err, ::testing::HasSubstr("r13.toml, line 1"));

  {
    const Process killed(command("out"), folder.path());
    ASSERT_TRUE(eventually([&] { return has("out/r40.json"); }));
  }
  folder.write("out/.shatter-staging-0123/new0", "left by a bake that was killed as it wrote");
  const Finished again = batch("out");
  ASSERT_EQ(again.exit_code, 2) << again.err;
  const Value resumed = again.json();
  EXPECT_GT(resumed.at("skipped").integer(), 0);
  EXPECT_EQ(resumed.at("baked").integer() + resumed.at("skipped").integer(), 99);
  EXPECT_EQ(files_in("out"), files_in("whole"));
}

TEST_F(Batch, RunsFewerAtOnceIfTheSystemRefusesMore) {
  add_recipes(40);
  Arguments limited = command("out", {"--jobs", "40"});
  limited.insert(limited.begin(), {"bash", "-c", R"(ulimit -n 16 && exec "$@")", "bash"});
  const Finished finished = run(limited, folder.path());
  ASSERT_EQ(finished.exit_code, 0) << finished.err;
  EXPECT_EQ(finished.json().at("baked").integer(), 40);
  EXPECT_THAT(finished.err, ::testing::Not(::testing::ContainsRegex("warning: [0-9]")));
}

TEST_F(Batch, TwoRunsIntoOneFolderCorruptNothing) {
  add_recipes(12);
  Process first(command("out", {"--seed", "1"}), folder.path());
  Process second(command("out", {"--seed", "2"}), folder.path());
  EXPECT_EQ(first.wait().exit_code, 0);
  EXPECT_EQ(second.wait().exit_code, 0);
  Arguments verify{"verify"};
  for (int i = 0; i < 12; ++i) verify.push_back("out/r" + std::to_string(i) + ".json");
  EXPECT_EQ(run_shatter(verify, folder.path()).exit_code, 0);
  EXPECT_EQ(files_in("out").size(), 12 * 6);
}

TEST_F(Batch, WaitsForAnotherWriterAndStopsCleanlyOnASignal) {
  add_recipes(2);
  {
    const Staging held(folder.path("out"), "r1.json", {});
    Process waiting(command("out", {"--jobs", "2"}), folder.path());
    ASSERT_TRUE(eventually([&] { return has("out/r0.json"); }));
    waiting.send(SIGTERM);
    EXPECT_EQ(waiting.wait().exit_code, 128 + SIGTERM);
    EXPECT_EQ(::access(held.path("lock").c_str(), F_OK), 0);
  }
  EXPECT_EQ(files_in("out").size(), 6);
}

TEST_F(Batch, OnlyContentDecidesWhatIsUpToDate) {
  add_recipes(3);
  EXPECT_EQ(bakes(), 3);
  add_recipes(3);
  EXPECT_EQ(bakes(), 0);
  EXPECT_EQ(bakes({"--force"}), 3);

  folder.write("in/r0.toml", quick_recipe("../mesh/tetra.obj", 3));
  EXPECT_EQ(bakes(), 1);
  folder.write("out/r1.vert", "edited");
  ::unlink(folder.path("out/r2.png").c_str());
  EXPECT_EQ(bakes(), 2);
  folder.write("out/r1.json", read_bytes(folder.path("out/r1.json")) + ' ');
  EXPECT_EQ(bakes(), 1);

  folder.write("mesh/maps/wood.png", "an image that was missing");
  EXPECT_EQ(bakes(), 3);
  EXPECT_EQ(bakes(), 0);
  folder.write("mesh/maps/wood.png", "repainted");
  EXPECT_EQ(bakes(), 3);
  EXPECT_EQ(bakes({"--fps", "30"}), 3);
  EXPECT_EQ(bakes({"--set", "simulation.fps=30"}), 0);
}

TEST_F(Batch, SlicesShareTheWorkOnce) {
  add_recipes(7);
  std::int64_t total = 0;
  for (const char* slice : {"1/3", "2/3", "3/3"}) total += bakes({"--force", "--slice", slice});
  EXPECT_EQ(total, 7);
  EXPECT_EQ(bakes(), 0);
  EXPECT_EQ(batch("out", {"--slice", "9/9"}).exit_code, 0);
  for (const char* slice : {"0/3", "4/3", "1", "a/b"})
    EXPECT_EQ(batch("out", {"--slice", slice}).exit_code, 2);
}

TEST_F(Batch, ClashesAreRefusedBeforeAnythingIsBaked) {
  add_recipes(2);
  EXPECT_THAT(batch("out", {"--fps", "nan"}).json().at("error").text(),
              ::testing::HasSubstr("--fps"));
  EXPECT_EQ(batch("out", {"--report", "in/r0.toml"}).exit_code, 2);
  EXPECT_EQ(batch("out", {"--report", "both", "--junit", "./both"}).exit_code, 2);
  for (const char* name : {"r1", "R1", "r1.sheet", "r1.hulls.final"}) {
    folder.write("in/sub/other.toml",
                 std::string("name = '") + name + "'\n" + quick_recipe("../../mesh/tetra.obj"));
    const Finished finished = batch("out");
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.err, ::testing::AllOf(::testing::HasSubstr("r1.toml"),
                                               ::testing::HasSubstr("other.toml")));
  }
  EXPECT_FALSE(has("out"));

  folder.write("in/sub/other.toml", "name = 'tetra'\n" + quick_recipe("absent.obj"));
  EXPECT_THAT(batch("mesh").err, ::testing::HasSubstr("would replace mesh/tetra.obj"));
}

TEST_F(Batch, LetterCaseIsIgnoredInAnyScript) {
  add_recipes(0);
  folder.write("in/a/Éclat.toml", quick_recipe("../../mesh/tetra.obj"));
  folder.write("in/b/éclat.toml", quick_recipe("../../mesh/tetra.obj"));
  EXPECT_THAT(batch("out").err, ::testing::HasSubstr("would both write"));

  folder.write("crate.obj",
               "mtllib Ящик.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
               "usemtl a\nf 1 3 2\nf 1 2 4\nusemtl b\nf 1 4 3\nf 2 3 4\n");
  folder.write("ящик.mtl", "newmtl a\nmap_Kd a/Дуб.png\nnewmtl b\nmap_Kd b/дуб.png\n");
  folder.write("a/Дуб.png", "one image");
  folder.write("b/дуб.png", "another");
  const Value report = report_of({"fracture", "crate.obj", "--shards", "2"}, folder.path());
  EXPECT_EQ(report.at("inputs").items().size(), 4);
  EXPECT_NE(caseless(report.at("files").at("image_0").text()),
            caseless(report.at("files").at("image_1").text()));
}

TEST_F(Batch, NoFileOfTheTableReplacesAnotherRecipesInput) {
  add_recipes(0);
  for (const OutputKind* kind : outputs_of(Producer::bake)) {
    std::string asking = "output.lods = [90, 80, 70, 60, 50, 40]\n";
    if (kind->asked_by != AskedBy::always) {
      asking += kind->asked_by == AskedBy::emit ? "output.emit" : "output.targets";
      asking += " = ['" + std::string(kind->key) + "']\n";
    }
    folder.write("in/a.toml", asking + quick_recipe("../mesh/tetra.obj"));
    for (const auto& [key, suffix] : kind->names) {
      const std::string name = "a" + std::string(suffix) + (suffix.ends_with('/') ? "inner" : "");
      const std::string out = "out_" + std::string(key);
      const std::string path = std::string(out).append("/").append(name);
      folder.write(path, std::string(tetrahedron_obj));
      folder.write("in/b.toml", quick_recipe("../" + path));
      const auto before = files_in(out);
      const Finished finished = batch(out);
      EXPECT_EQ(finished.exit_code, 2) << name;
      EXPECT_THAT(finished.err, ::testing::HasSubstr("would replace " + path));
      EXPECT_EQ(files_in(out), before) << name;
    }
  }
}

TEST_F(Batch, NamesOfLevelsAndStaticMeshesAreFreeUntilTheyAreAskedFor) {
  add_recipes(0);
  for (const std::string name : {"wall", "wall.lod2", "wall.final", "wall.meshopt"})
    folder.write("in/" + name + ".toml", quick_recipe("../mesh/tetra.obj", 2));
  EXPECT_EQ(bakes({"--emit", "glb", "--lods", "50"}), 4);
  EXPECT_EQ(batch("other", {"--lods", "50,40"}).exit_code, 2);
  EXPECT_EQ(batch("other", {"--emit", "glb,final"}).exit_code, 2);
  EXPECT_FALSE(has("other"));

  folder.write("pot.lod1.obj", std::string(tetrahedron_obj));
  Arguments bake{"bake", "pot.lod1.obj", "--name", "pot", "--frames", "2", "-o", "."};
  EXPECT_EQ(run_shatter(bake, folder.path()).exit_code, 0);
  bake.insert(bake.end(), {"--lods", "5000"});
  EXPECT_EQ(run_shatter(bake, folder.path()).exit_code, 2);
}

TEST_F(Batch, AReportReplacesNothingThatABakeReadOrWrote) {
  add_recipes(1);
  const auto model = files_in("mesh");
  for (const char* path : {"out/r0.json", "out/r0.png", "mesh/tetra.mtl"})
    EXPECT_EQ(batch("out", {"--report", path}).exit_code, 2) << path;
  EXPECT_EQ(files_in("mesh"), model);
  EXPECT_EQ(bakes(), 0);
}

TEST_F(Batch, ADepfileThatIsAFolderStopsTheBakeBeforeItWrites) {
  add_recipes(1);
  EXPECT_EQ(run_shatter({"bake", "in/r0.toml", "--depfile", "mesh"}, folder.path()).exit_code, 1);
  EXPECT_FALSE(has("out"));
}

TEST_F(Batch, TakesAListAndWritesReportsAndAnIndex) {
  add_recipes(1);
  folder.write("in/<a&b>.toml", quick_recipe("absent.obj"));
  folder.write(
      "lists/all.txt",
      "\xef\xbb\xbf# assets\r\n..\\in\\r0.toml\r\n\r\n\"../in/<a&b>.toml\"\r\n../in/r0.toml");
  const Finished finished = run_shatter({"batch", "lists/all.txt", "--index", "--junit",
                                         "ci/junit.xml", "--report", "ci/report.json"},
                                        folder.path());
  EXPECT_EQ(finished.exit_code, 3);
  EXPECT_THAT(finished.out, ::testing::EndsWith("1 baked, 0 skipped, 1 failed\n"));
  EXPECT_EQ(read_json(folder.path("ci/report.json")).at("bakes").at(0).at("status").text(),
            "failed");
  EXPECT_THAT(read_bytes(folder.path("out/index.html")),
              ::testing::AllOf(::testing::HasSubstr("src=\"r0.sheet.png\""),
                               ::testing::Not(::testing::HasSubstr("<a&b>"))));
  EXPECT_TRUE(has("out/r0.sheet.png"));

  const Finished parsed =
      run({"/usr/bin/python3", "-c",
           "import xml.etree.ElementTree as x\n"
           "print([(c.get('name'), len(c)) for c in x.parse('ci/junit.xml').iter('testcase')])"},
          folder.path());
  EXPECT_EQ(parsed.out, "[('<a&b>', 1), ('r0', 0)]\n");
}

}  // namespace
}  // namespace shatter::testing
