#include <gmock/gmock.h>

#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// A bake for Godot and Unity in `out`.
class EngineSettings : public ::testing::Test {
 public:
  EngineSettings() {
    folder.write("tetra.obj", tetrahedron_obj);
    folder.write("in/tetra.toml", quick_recipe("../tetra.obj"));
    EXPECT_EQ(shatter("batch").exit_code, 0);
  }

  [[nodiscard]] Finished shatter(const std::string& command, Arguments flags = {}) const {
    flags.insert(flags.begin(), {command, "in/tetra.toml", "--target", "godot,unity", "--json"});
    return run_shatter(flags, folder.path());
  }
  [[nodiscard]] int verify() const {
    return run_shatter({"verify", "out/tetra.json"}, folder.path()).exit_code;
  }
  [[nodiscard]] std::string text_of(const std::string& name) const {
    return read_bytes(folder.path(name));
  }

  ScratchFolder folder;
};

TEST_F(EngineSettings, AnEnginesChangesPassVerifyAndBatchAndOutliveANewBake) {
  const Value manifest = read_json(folder.path("out/tetra.json"));
  for (const std::string name : {"out/tetra.png.import", "out/tetra.png.meta"}) {
    const std::string edited = text_of(name) + "uid=\"uid://kept\"\n";
    folder.write(name, edited);
    EXPECT_EQ(verify(), 0);
    EXPECT_EQ(shatter("batch").json().at("baked").integer(), 0);
    EXPECT_THAT(shatter("bake", {"--seed", "7"}).err, Not(HasSubstr("belongs to the engine")));
    EXPECT_EQ(text_of(name), edited);
    EXPECT_EQ(verify(), 0);
    EXPECT_EQ(shatter("batch").json().at("baked").integer(), 1);
    EXPECT_EQ(read_json(folder.path("out/tetra.json")), manifest);
  }
}

TEST_F(EngineSettings, AnEmptyOneIsAFaultAndIsWrittenAgain) {
  const std::string ours = text_of("out/tetra.glb.import");
  folder.write("out/tetra.glb.import", "");
  EXPECT_EQ(verify(), 4);
  EXPECT_EQ(shatter("batch").json().at("baked").integer(), 1);
  EXPECT_EQ(text_of("out/tetra.glb.import"), ours);
}

TEST_F(EngineSettings, OneThatWouldSpoilPlaybackIsNamed) {
  folder.write("out/tetra.png.import", "[remap]\n[params]\ncompress/mode=2\n");
  EXPECT_THAT(shatter("bake").err, HasSubstr("tetra.png.import belongs to the engine and was kept, "
                                             "but playback needs 'compress/mode=0'"));
}

}  // namespace
}  // namespace shatter::testing
