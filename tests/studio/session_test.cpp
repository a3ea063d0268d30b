#include "studio/session.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "base/base64.h"
#include "base/json.h"
#include "recipe/load_recipe.h"
#include "support/folders.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view small_recipe =
    "input = \"t.obj\"  # Mine.\n\n[[fracture]]\nshards = 6\n\n[simulation]\nframes = 20\n\n"
    "[[force]]\ntype = \"explosion\"\n";

std::string tetrahedron(const std::string& height) {
  return "v 0 0 0\nv 1 0 0\nv 0 " + height + " 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
}

class InStudio : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("t.obj", tetrahedron("1"));
    folder.write("r.toml", small_recipe);
    open("r.toml");
  }

  void open(const std::string& name, const Overrides& overrides = {}) {
    session = std::make_unique<StudioSession>(
        StudioOptions{folder.path(name), folder.path("out"), overrides});
  }

  Value get(const std::string& path, const std::map<std::string, std::string>& query = {}) {
    return parse_json(session->answer({"GET", path, "", query}).body, path);
  }
  Value post(const std::string& path, const Value& body = Value::table()) {
    return parse_json(session->answer({"POST", path, to_json(body)}).body, path);
  }
  Value set(const std::string& key, const Value& value) {
    const Value change = Value::table({{"key", key}, {"value", value}});
    return post("/edit", Value::table({{"changes", Value::list({change})}}));
  }

  Value settled() {
    Value state = get("/state");
    while (!state.at("baking").is_null()) {
      state = get("/state", {{"after", std::to_string(state.at("version").integer())}});
    }
    return state;
  }
  Value motion() {
    EXPECT_EQ(settled().at("error").text(), "");
    return get("/bake").at("motion");
  }
  std::vector<std::string> reused_after(const std::string& key, const Value& value) {
    (void)settled();
    (void)set(key, value);
    std::vector<std::string> stages;
    const Value shown = motion();
    for (const Value& stage : shown.at("reused").items()) stages.push_back(stage.text());
    EXPECT_EQ(shown.at("texture").text(), texture_from_scratch()) << key;
    return stages;
  }
  std::string texture_from_scratch() {
    InputFiles inputs;
    Warnings warnings;
    const Recipe recipe =
        load_recipe_text(inputs, get("/state").at("text").text(), folder.path("r.toml"));
    const Product product = make_bake({recipe, folder.path("out"), inputs, warnings});
    return to_base64(find_file(product.files, "texture")->bytes);
  }

  /// A change counts once it has been seen twice.
  void write_and_notice(const std::string& name, std::string_view bytes) {
    folder.write(name, bytes);
    for (int look = 0; look < 2; ++look) session->watch_files();
  }

  ScratchFolder folder;
  std::unique_ptr<StudioSession> session;
};

TEST_F(InStudio, AnEditRerunsOnlyTheStagesThatItTouchesAndGivesTheSameTexture) {
  EXPECT_THAT(reused_after("force.0.speed", 2), ElementsAre("model", "fracture"));
  EXPECT_THAT(reused_after("output.encoding", "keyed"), ElementsAre("model", "fracture", "motion"));
  EXPECT_THAT(reused_after("output.hide_cracks", true), ElementsAre("model", "fracture", "motion"));
  EXPECT_THAT(reused_after("fracture.0.shards", 9), ElementsAre("model"));
  EXPECT_THAT(reused_after("seed", 2), ElementsAre("model"));
  EXPECT_THAT(reused_after("material", "wood"), ElementsAre("model"));
  EXPECT_THAT(reused_after("bonds", Value::table()), ElementsAre("model"));
  EXPECT_THAT(reused_after("bonds.strength", 2), ElementsAre("model", "fracture"));
  const Value ball =
      Value::table({{"radius", 0.02}, {"at", Vec3{0.3, 0.3, -1}}, {"velocity", Vec3{0, 0, 200}}});
  EXPECT_THAT(reused_after("projectile.0", ball), ElementsAre("model"));
  EXPECT_THAT(reused_after("force.0.speed", Value::list({1, 3})), ElementsAre("model", "fracture"));
  EXPECT_THAT(reused_after("model.scale", 2), ElementsAre());
}

TEST_F(InStudio, SendsAModelOnlyToAPageThatLacksIt) {
  (void)settled();
  const std::string known = get("/bake").at("model_id").text();
  (void)reused_after("force.0.speed", 2);
  EXPECT_TRUE(get("/bake", {{"model", known}}).at("model").is_null());
  (void)reused_after("material.interior.color", Value::list({1, 0, 0}));
  EXPECT_FALSE(get("/bake", {{"model", known}}).at("model").is_null());
}

TEST_F(InStudio, AnEditCancelsTheBakeBeforeIt) {
  // This would take many minutes.
  (void)post(
      "/text",
      Value::table(
          {{"text",
            "input = 't.obj'\nfracture = [{ shards = 900 }]\n"
            "simulation = { frames = 12000, substeps = 256 }\nforce = [{ type = 'vortex' }]\n"}}));
  Value state = get("/state");
  while (state.at("baking").at("stage").text() != "simulate" ||
         state.at("baking").at("fraction").number() == 0) {
    state = get("/state", {{"after", std::to_string(state.at("version").integer())}});
  }
  (void)post("/undo");
  EXPECT_EQ(motion().at("frame_count").integer(), 20);
}

TEST_F(InStudio, ABadValueKeepsTheLastGoodBake) {
  const Value good = settled().at("bake");
  (void)set("simulation.fps", -1);
  EXPECT_THAT(settled().at("error").text(), HasSubstr("simulation.fps must be"));
  EXPECT_TRUE(get("/bake").at("number") == good);
  EXPECT_EQ(post("/undo").at("text").text(), small_recipe);
  EXPECT_EQ(settled().at("error").text(), "");
  EXPECT_THAT(post("/redo").at("text").text(), HasSubstr("fps = -1"));
}

TEST_F(InStudio, ShowsABakeThatIsOverBudgetButDoesNotExportIt) {
  (void)set("budget.max_shards", 2);
  const Value meter = motion().at("meters").items().front();
  EXPECT_EQ(meter.at("value").integer(), 6);
  EXPECT_EQ(meter.at("limit").number(), 2);
  EXPECT_THAT(post("/export").at("error").text(), HasSubstr("over budget"));
  EXPECT_EQ(kind_of_file(folder.path("out")), FileKind::missing);
}

TEST_F(InStudio, NeverOverwritesAChangeOnDiskUnasked) {
  const std::string theirs = "seed = 7\n" + std::string(small_recipe);
  (void)set("seed", 2);
  folder.write("r.toml", theirs);  // Too late for the watch to see it.
  EXPECT_TRUE(post("/save").at("conflict").boolean());
  EXPECT_THAT(post("/export").at("error").text(), HasSubstr("changed on disk"));
  EXPECT_EQ(read_bytes(folder.path("r.toml")), theirs);
  EXPECT_FALSE(post("/save", Value::table({{"overwrite", true}})).at("conflict").boolean());
  EXPECT_THAT(read_bytes(folder.path("r.toml")), HasSubstr("seed = 2"));
}

TEST_F(InStudio, BakesAgainFromTheStartWhenTheModelChanges) {
  (void)reused_after("force.0.speed", 2);
  write_and_notice("t.obj", tetrahedron("3"));
  EXPECT_TRUE(motion().at("reused").items().empty());
  EXPECT_EQ(get("/bake").at("model").at("size").number(), 3);
  write_and_notice("t.obj", "not a mesh");
  EXPECT_THAT(settled().at("error").text(), HasSubstr("t.obj"));
  write_and_notice("t.obj", tetrahedron("2.5"));
  EXPECT_EQ(settled().at("error").text(), "");
}

TEST_F(InStudio, GivesAMeshARecipeOfItsOwnBesideIt) {
  folder.write("t.toml", "input = 'other.obj'");
  open("t.obj", {parse_setting("model.scale=0.5")});
  EXPECT_EQ(session->recipe_path(), folder.path("t_2.toml"));
  EXPECT_EQ(kind_of_file(session->recipe_path()), FileKind::missing);
  (void)post("/save");
  open("t.obj");
  EXPECT_EQ(settled().at("resolved").at("model").at("scale").number(), 0.5);
}

TEST_F(InStudio, SavesThroughALinkWithTheFilesPermissionsButNotIfItIsReadOnly) {
  using std::filesystem::perms;
  const std::string file = folder.path("r.toml");
  std::filesystem::create_symlink(file, folder.path("link.toml"));
  std::filesystem::permissions(file, perms::owner_read);
  open("link.toml");
  (void)set("seed", 2);
  EXPECT_THAT(post("/save").at("error").text(), HasSubstr("read-only"));
  EXPECT_EQ(read_bytes(file), small_recipe);
  std::filesystem::permissions(file, perms::owner_read | perms::owner_write);
  EXPECT_TRUE(post("/save").at("saved").boolean());
  EXPECT_THAT(read_bytes(file), HasSubstr("seed = 2"));
  EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(InStudio, KeepsTheLineEndsOfAFileWhoseTextIsEdited) {
  write_and_notice("r.toml", "\xef\xbb\xbfinput = 't.obj'\r\n");
  (void)post("/text", Value::table({{"text", "input = 't.obj'\nseed = 2\n"}}));
  (void)post("/save");
  EXPECT_EQ(read_bytes(folder.path("r.toml")), "\xef\xbb\xbfinput = 't.obj'\r\nseed = 2\r\n");
}

}  // namespace
}  // namespace shatter::testing
