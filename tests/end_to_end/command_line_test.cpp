#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "base/json.h"
#include "end_to_end/program.h"
#include "platform/staging.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;

/// A folder with a small mesh and a quick recipe for it.
class CommandLine : public ::testing::Test {
 public:
  CommandLine() {
    folder.write("tetra.obj", tetrahedron_obj);
    folder.write("tetra.toml", quick_recipe("tetra.obj"));
  }

  [[nodiscard]] Finished shatter(const Arguments& arguments) const {
    return run_shatter(arguments, folder.path());
  }
  [[nodiscard]] Finished bake(Arguments flags = {}) const {
    flags.insert(flags.begin(), {"bake", "tetra.toml"});
    return shatter(flags);
  }
  [[nodiscard]] Finished shell(const std::string& script) const {
    return run({"bash", "-c", script, shatter_program()}, folder.path());
  }
  [[nodiscard]] auto output() const { return contents_of(folder.path("out")); }
  [[nodiscard]] std::string text_of(const std::string& name) const {
    return read_bytes(folder.path(name));
  }

  ScratchFolder folder;
};

TEST_F(CommandLine, PrintsItsVersionAndHelpWithExamples) {
  EXPECT_THAT(shatter({"--version"}).out,
              ::testing::MatchesRegex("shatter [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  for (const std::string name : {"bake", "fracture", "inspect", "pattern", "stress", "sample",
                                 "preview", "verify", "batch", "init", "studio"}) {
    EXPECT_THAT(shatter({"--help"}).out, HasSubstr("\n  " + name + ' '));
    EXPECT_THAT(shatter({name, "--help"}).out, HasSubstr("Examples:\n  shatter " + name));
  }
  for (const char* flag : {"--scale", "--up", "--repair", "--thickness", "--min-volume",
                           "--pattern", "--sites", "--until-rest"}) {
    EXPECT_THAT(shatter({"bake", "-h"}).out, HasSubstr(flag));
  }
}

TEST_F(CommandLine, BakeAndFractureWriteTheirOwnFilesAndOneReport) {
  const Finished baked = shatter({"bake", "tetra.obj", "--shards", "3", "--frames", "5", "--ground",
                                  "-1", "--json", "--quiet"});
  EXPECT_THAT(baked.err, Not(HasSubstr("wrote")));
  const Value report = baked.json();
  EXPECT_EQ(report.at("shard_count").integer(), 3);
  EXPECT_EQ(report.at("ground").number(), -1);
  EXPECT_NEAR(report.at("volume").number(), 1.0 / 6, 1e-9);
  EXPECT_EQ(report.at("seconds").members().size(), 6);
  EXPECT_EQ(report.find("shards"), nullptr);

  const Finished cut = shatter({"fracture", "tetra.obj", "--shards", "3"});
  EXPECT_EQ(cut.out, "");
  EXPECT_THAT(cut.err, AllOf(HasSubstr("3 shards"), Not(HasSubstr("\r"))));
  EXPECT_THAT(output(),
              ElementsAre(Key("tetra.frag"), Key("tetra.json"), Key("tetra.mtl"), Key("tetra.obj"),
                          Key("tetra.png"), Key("tetra.shards.json"), Key("tetra.shards.mtl"),
                          Key("tetra.shards.obj"), Key("tetra.vert")));
  EXPECT_EQ(read_json(folder.path("out/tetra.shards.json")).find("fps"), nullptr);
}

TEST_F(CommandLine, BytesDoNotDependOnThreadsFolderOrLocale) {
  const std::string flags = " --shards 20 --frames 20 --emit transforms,glb,hulls ";
  ASSERT_EQ(shell("\"$0\" bake tetra.toml --threads 1" + flags).exit_code, 0);
  ASSERT_EQ(shell("mkdir sub && cd sub && LC_ALL=de_DE.UTF-8 \"$0\" bake \"$OLDPWD/tetra.toml\" -o "
                  "../other --threads 2" +
                  flags)
                .exit_code,
            0);
  EXPECT_EQ(output(), contents_of(folder.path("other")));
}

TEST_F(CommandLine, BadFlagsExitWith2AndNameTheFlag) {
  for (const Arguments& flags : std::vector<Arguments>{{"--shards", "nan"},
                                                       {"--shards", "0"},
                                                       {"--shards", "-3"},
                                                       {"--shards", "1e30"},
                                                       {"--frames", "99999999999"},
                                                       {"--fps", "0"},
                                                       {"--seed", "-1"},
                                                       {"--gravity", "1,2"},
                                                       {"--gravity", "1,,2,3"},
                                                       {"--ground", "inf"},
                                                       {"--explode", "nan"},
                                                       {"--explode", "-1"},
                                                       {"--explode-at", "0,nan,0"},
                                                       {"--tolerance", "0"},
                                                       {"--encoding", "best"},
                                                       {"--emit", "glb,fbx"},
                                                       {"--threads", "0"},
                                                       {"--max-texture-size", "1000000"},
                                                       {"--shard", "3"},
                                                       {"--fps"},
                                                       {"--fps", "--quiet"},
                                                       {"--set", "fps"},
                                                       {"--out", ""}}) {
    Arguments with_json = flags;
    with_json.insert(with_json.begin(), "--json");
    const Finished finished = bake(with_json);
    EXPECT_EQ(finished.exit_code, 2) << flags.front() << ' ' << flags.back();
    EXPECT_THAT(finished.json().at("error").text(), HasSubstr(flags.front()));
  }
  EXPECT_THAT(bake({"--gravity", "0,", "-9,", "0"}).err, HasSubstr("write a vector as 1,2,3"));
  EXPECT_THAT(shatter({"fracture", "tetra.obj", "--fps", "3"}).err, HasSubstr("a flag of bake"));
  EXPECT_EQ(shatter({}).exit_code, 2);
  EXPECT_EQ(shatter({"bake"}).exit_code, 2);
  EXPECT_THAT(shatter({"bkae"}).err, HasSubstr("\"bake\""));
  EXPECT_EQ(contents_of(folder.path()).size(), 2);
}

TEST_F(CommandLine, RequestsPastALimitAreRefusedBeforeTheMeshIsRead) {
  const Finished finished =
      shatter({"bake", "absent.obj", "--shards", "100000", "--frames", "100000"});
  EXPECT_EQ(finished.exit_code, 2);
  EXPECT_THAT(finished.err, HasSubstr("limit"));
}

TEST_F(CommandLine, MissingAndEmptyInputsExitWith3) {
  folder.write("empty.obj", "");
  folder.write("lost.toml", quick_recipe("absent.obj"));
  for (const char* input : {"absent.obj", "absent.toml", "empty.obj", "lost.toml"}) {
    EXPECT_EQ(shatter({"bake", input}).exit_code, 3) << input;
  }
  EXPECT_EQ(bake({"--sites", "absent.txt"}).exit_code, 3);
}

TEST_F(CommandLine, AnInputIsNeverReplaced) {
  ASSERT_EQ(::symlink(".", folder.path("link").c_str()), 0);
  for (const Arguments& flags : std::vector<Arguments>{
           {"-o", "."}, {"-o", "link"}, {"-o", "new/.."}, {"--depfile", "tetra.toml"}}) {
    const Finished finished = bake(flags);
    EXPECT_EQ(finished.exit_code, 2) << flags.back();
    EXPECT_THAT(finished.err, HasSubstr("would replace the input"));
  }
  EXPECT_EQ(text_of("tetra.obj"), tetrahedron_obj);
}

TEST_F(CommandLine, AFailedWriteLeavesEarlierOutputWhole) {
  ASSERT_EQ(bake().exit_code, 0);
  ASSERT_EQ(::mkdir(folder.path("out/tetra.transforms.csv").c_str(), 0777), 0);
  const auto before = output();

  const Finished full = shell("ulimit -f 1; exec \"$0\" bake tetra.toml --seed 2");
  EXPECT_EQ(full.exit_code, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write out/tetra."));
  EXPECT_EQ(output(), before);

  // This one fails after other files have already taken their places.
  EXPECT_EQ(bake({"--seed", "2", "--emit", "transforms"}).exit_code, 1);
  EXPECT_EQ(output(), before);

  EXPECT_EQ(bake({"-o", "tetra.obj/sub"}).exit_code, 1);
  EXPECT_EQ(shell("ulimit -f 1; exec \"$0\" bake tetra.toml -o new/folder").exit_code, 1);
  EXPECT_NE(::access(folder.path("new").c_str(), F_OK), 0);
  EXPECT_EQ(shell("\"$0\" --version >/dev/full").exit_code, 1);
}

TEST_F(CommandLine, CtrlCLeavesEarlierOutputWhole) {
  ASSERT_EQ(bake().exit_code, 0);
  const auto before = output();

  // While it reads: the mesh is a pipe, which opens here once the program has opened it.
  ASSERT_EQ(::mkfifo(folder.path("pipe.obj").c_str(), 0600), 0);
  Process reading({shatter_program(), "bake", "pipe.obj", "--name", "tetra", "--json"},
                  folder.path());
  std::FILE* pipe = std::fopen(folder.path("pipe.obj").c_str(), "w");
  reading.send(SIGINT);
  const Finished stopped = reading.wait();
  std::fclose(pipe);
  EXPECT_EQ(stopped.exit_code, 130);
  EXPECT_THAT(stopped.json().at("error").text(), HasSubstr("interrupted"));

  // While it writes: after the first file.
  int polls = 0;
  const OutputFiles files{{"obj", "tetra.obj", "new"}, {"manifest", "tetra.json", "new"}};
  EXPECT_ANY_THROW(write_files(folder.path("out"), files, {}, [&] { return ++polls > 2; }));
  EXPECT_EQ(output(), before);
}

TEST_F(CommandLine, HostileNamesStayPlainText) {
  folder.write("odd.gltf",
               R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"name": "a\"b\nf 1 1 1\u2028</script>\\"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  const std::string name = "<b> \"q\" *";
  ASSERT_EQ(shatter({"fracture", "odd.gltf", "--shards", "2", "--name", name}).exit_code, 0);
  EXPECT_THAT(text_of("out/" + name + ".shards.mtl"),
              HasSubstr("newmtl a\"b f 1 1 1 </script>_\n"));
  EXPECT_THAT(text_of("out/" + name + ".shards.obj"),
              HasSubstr("usemtl a\"b f 1 1 1 </script>_\n"));
  EXPECT_EQ(read_json(folder.path("out/" + name + ".shards.json")).at("name").text(), name);

  folder.write("two\nlines\xe9.obj", tetrahedron_obj);
  ASSERT_EQ(shatter({"fracture", "two\nlines\xe9.obj"}).exit_code, 0);
  EXPECT_EQ(shatter({"verify", "out/two_lines\u00e9.shards.json"}).exit_code, 0);
}

TEST_F(CommandLine, ShardsTakeTheirImagesAlong) {
  folder.write("maps/old wood.png", "\x89PNG and so on");
  folder.write("m.mtl", "newmtl wood\nKd 0.5 0.25 1\nmap_Kd maps/old wood.png\n");
  folder.write("crate.obj", "mtllib m.mtl\nusemtl wood\n" + std::string(tetrahedron_obj));
  ASSERT_EQ(shatter({"fracture", "crate.obj"}).exit_code, 0);
  EXPECT_THAT(text_of("out/crate.shards.mtl"),
              AllOf(HasSubstr("Kd 0.5 0.25 1\n"),
                    HasSubstr("map_Kd crate.shards.textures/old_wood.png\n")));
  EXPECT_EQ(text_of("out/crate.shards.textures/old_wood.png"), "\x89PNG and so on");
}

TEST_F(CommandLine, ABudgetHoldsAtItsFigureAndFailsBelowIt) {
  const Value report = report_of({"bake", "tetra.toml"}, folder.path());
  const auto before = output();
  for (const auto& [budget, key] : {std::pair{"max_png_bytes", "png_bytes"},
                                    {"max_gpu_bytes", "gpu_bytes"},
                                    {"max_triangles", "triangle_count"},
                                    {"max_shards", "shard_count"},
                                    {"max_unsettled", "unsettled"}}) {
    const std::int64_t figure = report.at(key).integer();
    const std::string setting = std::string("budget.") + budget + '=';
    EXPECT_EQ(bake({"-o", "other", "--set", setting + std::to_string(figure)}).exit_code, 0);
    const Finished over = bake({"--set", setting + std::to_string(figure - 1)});
    EXPECT_EQ(over.exit_code, 4);
    EXPECT_THAT(over.err, AllOf(HasSubstr(budget), HasSubstr(' ' + std::to_string(figure) + ' ')));
  }
  EXPECT_EQ(output(), before);
}

TEST_F(CommandLine, ADryRunBoundsTheTextureAndWritesNothing) {
  for (const char* encoding : {"classic", "dense", "keyed"}) {
    const Arguments flags{"bake", "tetra.toml", "--encoding", encoding, "--frames", "100", "-o"};
    Arguments dry = flags;
    Arguments real = flags;
    dry.insert(dry.end(), {"dry", "--dry-run"});
    real.emplace_back("real");
    const Value estimate = report_of(dry, folder.path());
    EXPECT_GE(estimate.at("gpu_bytes").integer(),
              report_of(real, folder.path()).at("gpu_bytes").integer());
    EXPECT_EQ(estimate.at("seconds").at("simulate").number(), 0);
  }
  EXPECT_NE(::access(folder.path("dry").c_str(), F_OK), 0);
}

TEST_F(CommandLine, VerifyNamesEachKindOfDamage) {
  ASSERT_EQ(bake({"--seed", "2", "-o", "other"}).exit_code, 0);
  for (const auto& [damage, words] :
       {std::pair{"rm tetra.vert", "tetra.vert: is missing"},
        {"echo >> tetra.obj", "tetra.obj: has changed"},
        {": > tetra.mtl", "tetra.mtl: is empty"},
        {"cp ../other/tetra.png .", "another bake"},
        {"cp tetra.frag tetra.vert", "belongs in tetra.frag"},
        {"echo 'version https://git-lfs.github.com/spec/v1' > tetra.png", "Git LFS"},
        {"sed -i 's/$/\\r/' tetra.obj", "only its line ends"},
        {"sed -i 's/\\r$//' tetra.png", "conversion of line ends"},
        {"sed -i 's/\"fps\": 60/\"fps\": 30/' tetra.json", "has been edited"}}) {
    ASSERT_EQ(bake().exit_code, 0);
    const Finished finished =
        shell(std::string("cd out && ") + damage + " && \"$0\" verify tetra.json");
    EXPECT_EQ(finished.exit_code, 4) << damage;
    EXPECT_THAT(finished.err, HasSubstr(words));
  }
  EXPECT_EQ(shell("/usr/bin/python3 -m json.tool --sort-keys other/tetra.json other/pretty.json && "
                  "\"$0\" verify other/pretty.json")
                .exit_code,
            0);
  for (const char* text : {"{", "[]", R"({"format_version": 2, "files": {}})",
                           R"({"format_version": 1, "files": {"obj": "../tetra.obj"}})"}) {
    EXPECT_EQ(shatter({"verify", folder.write("out/bad.json", text)}).exit_code, 3) << text;
  }
}

TEST_F(CommandLine, VerifyAcceptsAStoredManifestOfVersion1) {
  EXPECT_EQ(shatter({"verify", source_path("tests/end_to_end/stored/tetra.shards.json")}).exit_code,
            0);
}

TEST_F(CommandLine, MakeAndNinjaFollowTheDepfile) {
  folder.write("my #1 $.mtl", "newmtl wood\n");
  folder.write("tetra.obj", "mtllib my #1 $.mtl\nusemtl wood\n" + std::string(tetrahedron_obj));
  const std::string command = '\'' + shatter_program() + "' bake tetra.toml --depfile tetra.d";
  folder.write("Makefile", "out/tetra.json:\n\t" + command + "\n-include tetra.d\n");
  folder.write("build.ninja", "rule bake\n  command = " + command +
                                  "\n  depfile = tetra.d\nbuild out/tetra.json: bake tetra.toml\n");
  for (const std::string tool : {"make", "ninja"}) {
    const auto bakes = [&](const std::string& before) {
      const Finished finished = shell(std::string(before).append(" && 2>&1 ").append(tool));
      EXPECT_EQ(finished.exit_code, 0) << finished.out;
      return finished.out.find("wrote out/tetra.json") != std::string::npos;
    };
    EXPECT_TRUE(bakes("rm -rf out && touch -d '1 hour ago' *")) << tool;
    EXPECT_FALSE(bakes("true")) << tool;
    EXPECT_TRUE(bakes("touch -d '1 hour' *.mtl")) << tool;
  }
}

TEST_F(CommandLine, WatchBakesAgainOnAChangeAndSurvivesAFault) {
  Process watcher({shatter_program(), "bake", "tetra.toml", "--watch"}, folder.path());
  const auto says = [&](const char* words) {
    return eventually([&] { return watcher.err_so_far().find(words) != std::string::npos; });
  };
  ASSERT_TRUE(says("4 shards"));
  folder.write("tetra.toml", "input = ");
  ASSERT_TRUE(says("line 1"));
  folder.write("tetra.toml", quick_recipe("tetra.obj", 5));
  ASSERT_TRUE(says("5 shards"));
  folder.write("tetra.obj", "v 0 0 0\nv 2 0 0" + std::string(tetrahedron_obj.substr(15)));
  EXPECT_TRUE(eventually(
      [&] { return read_json(folder.path("out/tetra.json")).at("volume").number() > 0.3; }));
  watcher.send(SIGINT);
  EXPECT_EQ(watcher.wait().exit_code, 130);
}

}  // namespace
}  // namespace shatter::testing
