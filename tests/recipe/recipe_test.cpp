#include <gmock/gmock.h>

#include <set>

#include "recipe/document.h"
#include "recipe/load_recipe.h"
#include "recipe/mend_toml.h"
#include "recipe/recipe_keys.h"
#include "shatter/error.h"
#include "support/folders.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Recipe recipe_with(std::string_view text, const std::vector<std::string>& settings = {}) {
  Overrides overrides;
  for (const std::string& setting : settings) overrides.push_back(parse_setting(setting));
  return parse_recipe(text, "scenes/wall.toml", overrides);
}

std::string refusal_of(std::string_view text, const std::vector<std::string>& settings = {}) {
  try {
    (void)recipe_with(text, settings);
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::request);
    return error.what();
  }
  return "accepted";
}

void expect_included(const Value& part, const Value& whole, const std::string& key) {
  if (part.is(Value::Kind::table)) {
    for (const auto& [name, member] : part.members()) {
      ASSERT_NE(whole.find(name), nullptr) << joined_key(key, name);
      expect_included(member, whole.at(name), joined_key(key, name));
    }
  } else if (part.is(Value::Kind::list)) {
    ASSERT_EQ(part.items().size(), whole.items().size()) << key;
    for (std::size_t i = 0; i < part.items().size(); ++i)
      expect_included(part.at(i), whole.at(i), key);
  } else {
    EXPECT_EQ(part, whole) << key << ": " << to_toml(part) << " became " << to_toml(whole);
  }
}

TEST(Recipe, AnEmptyOneHasGravityDefaultCellsAndNoForce) {
  const Recipe recipe = recipe_with("");
  EXPECT_EQ(recipe.name, "wall");
  EXPECT_EQ(recipe.seed, 1);
  EXPECT_EQ(recipe.fracture.size(), 1);
  EXPECT_EQ(recipe.simulation.gravity, (Vec3{0, -9.81, 0}));
  EXPECT_TRUE(recipe.simulation.forces.empty());
  EXPECT_TRUE(recipe_with("[dynamic]").fracture.empty());
}

TEST(Recipe, TheStoredOneOfVersion1KeepsEveryValue) {
  const std::string text = read_bytes(source_path("tests/recipe/version_1.toml"));
  expect_included(parse_document(text, "").root, resolved(recipe_with(text)), "");
}

TEST(Recipe, TheResolvedOneIsARecipeThatResolvesToItself) {
  for (const std::string& text :
       {read_bytes(source_path("tests/recipe/version_1.toml")), std::string()}) {
    const Value first = resolved(recipe_with(text));
    std::string written;
    for (const auto& [name, value] : first.members())
      written += name + " = " + to_toml(value) + '\n';
    EXPECT_EQ(to_toml(resolved(recipe_with(written))), to_toml(first));
  }
}

TEST(Recipe, PathsFollowTheRecipeButNotFromTheCommandLine) {
  EXPECT_EQ(recipe_with("input = 'a/wall.obj'").input, "scenes/a/wall.obj");
  EXPECT_EQ(recipe_with("input = '/a/wall.obj'").input, "/a/wall.obj");
  EXPECT_EQ(recipe_with("input = 'a.obj'", {"input=b.obj"}).input, "b.obj");
}

TEST(Recipe, AnUnknownKeyGivesItsLineAndTheNearestKey) {
  EXPECT_THAT(refusal_of("seed = 1\n\n[simulation]\nfsp = 30"),
              AllOf(HasSubstr("wall.toml, line 4"), HasSubstr("\"simulation.fps\"")));
  EXPECT_THAT(refusal_of("[[fracture]]\n[[fracture]]\nnoise = { amplitud = 1 }"),
              AllOf(HasSubstr("line 3"), HasSubstr("fracture.1.noise.amplitude")));
  EXPECT_THAT(refusal_of("\n[simulaton]\nfps = 1"),
              AllOf(HasSubstr("line 2"), HasSubstr("\"simulation\"")));
  EXPECT_THAT(refusal_of("fps = 30"), HasSubstr("\"simulation.fps\""));
  EXPECT_THAT(refusal_of("[bonds]\ninput = 'a.obj'"), HasSubstr("above the first table"));
  EXPECT_THAT(refusal_of("", {"output.encodng=keyed"}),
              AllOf(HasSubstr("--set"), HasSubstr("output.encoding")));
}

TEST(Recipe, AKeyOfAnotherPatternIsRefused) {
  EXPECT_THAT(refusal_of("[[fracture]]\npattern = 'voronoi'\nrays = 8"),
              AllOf(HasSubstr("line 3"), HasSubstr("pattern = \"radial\"")));
  EXPECT_EQ(refusal_of("[[fracture]]\nrays = 8", {"fracture.0.pattern=radial"}), "accepted");
}

TEST(Recipe, BadValuesAreRefusedWithTheirLine) {
  for (const char* line :
       {"fps = nan", "fps = 0", "fps = -1", "fps = 1.5", "fps = '30'", "fps = 1e99", "fps = true",
        "fps = 2020-01-01", "fps = [30]", "frames = 1,000", "gravity = [0, 1]",
        "gravity = [0, inf, 0]", "gravity = [0,5, 1,8, 3]", "ground = 'low'", "ground = nan",
        "fps = ", "fps 30", "fps = 1 fps"}) {
    EXPECT_THAT(refusal_of(std::string("[simulation]\n") + line), HasSubstr("line 2")) << line;
  }
  EXPECT_THAT(refusal_of("seed = 1\nseed = 2"), HasSubstr("line 2"));
  EXPECT_THAT(refusal_of("[[simulation]]"), HasSubstr("must be a table"));
  EXPECT_THAT(refusal_of("material = 'glas'"), HasSubstr("is \"glass\""));
  EXPECT_THAT(refusal_of("format_version = 2\nnovelty = 1"), HasSubstr("newer shatter"));
  EXPECT_THAT(refusal_of("name = '../up'"), HasSubstr("slash"));
}

TEST(Recipe, DeepNestingIsRefusedWithoutOverflowingTheStack) {
  std::string key;
  for (int i = 0; i < 200'000; ++i) key += "a.";
  EXPECT_THAT(refusal_of(key + "a = 1"), HasSubstr("line 1"));
  EXPECT_THAT(refusal_of("a = " + std::string(200'000, '[')), HasSubstr("line 1"));
}

TEST(Recipe, ARegionIsExactlyOneShape) {
  EXPECT_THAT(refusal_of("[[anchor]]"), HasSubstr("exactly one"));
  EXPECT_THAT(refusal_of("[[anchor]]\nmesh = 'a.obj'\nbox = [[0, 0, 0], [1, 1, 1]]"),
              HasSubstr("exactly one"));
  EXPECT_THAT(refusal_of("[[anchor]]\nbox = [[0, 2, 0], [1, 1, 1]]"), HasSubstr("[min, max]"));
  EXPECT_THAT(refusal_of("[[anchor]]\nsphere = { radius = 1 }"),
              HasSubstr("anchor.0.sphere.at is missing"));
}

TEST(Recipe, ATableSwitchesOnUnlessToldNotTo) {
  EXPECT_FALSE(recipe_with("").simulation.bonds.enabled);
  EXPECT_TRUE(recipe_with("[bonds]").simulation.bonds.enabled);
  EXPECT_TRUE(recipe_with("", {"bonds.enabled=true"}).simulation.bonds.enabled);
  EXPECT_FALSE(recipe_with("[bonds]\nenabled = false").simulation.bonds.enabled);
  EXPECT_FALSE(recipe_with("[bonds]", {"bonds.enabled=false"}).simulation.bonds.enabled);
  EXPECT_FALSE(
      recipe_with("fracture = [{ noise = { enabled = false } }]").fracture[0].pattern.noise);
  EXPECT_THAT(refusal_of("[bonds]\nenabled = false\nstrenth = 1"), HasSubstr("line 3"));
}

TEST(Overrides, ReachAnyKeyAndTheLaterWins) {
  const Recipe recipe =
      recipe_with("material = 'wood'\n[[fracture]]\nshards = 5\n[simulation]\nground = 1",
                  {"fracture.1.shards=12", "simulation.fps=24", "simulation.fps=030",
                   "simulation.gravity=1,2,3", "simulation.ground=none", "material.density=500",
                   "output.emit=glb,html", "name=007", "anchor.0.box=[[0, 0, 0], [1, 2, 3]]",
                   "fracture.0.within={ mesh = 'z.obj' }"});
  EXPECT_EQ(recipe.fracture.at(0).pattern.shards, 5);
  EXPECT_EQ(recipe.fracture.at(1).pattern.shards, 12);
  EXPECT_EQ(recipe.simulation.fps, 30);
  EXPECT_EQ(recipe.simulation.gravity, (Vec3{1, 2, 3}));
  EXPECT_TRUE(recipe.simulation.ground.none);
  EXPECT_EQ(recipe.material.base, MaterialPreset::wood);
  EXPECT_EQ(recipe.material.part.substance.density, 500);
  EXPECT_THAT(recipe.outputs.emit, ElementsAre("glb", "html"));
  EXPECT_EQ(recipe.name, "007");
  EXPECT_EQ(bounds_of(recipe.simulation.anchors.at(0).zone).max, (Vec3{1, 2, 3}));
  EXPECT_EQ(recipe.fracture[0].pattern.within.value_or(Zone{}).mesh.path, "z.obj");
}

TEST(Overrides, BadOnesBlameTheFlag) {
  for (const char* setting :
       {"simulation.fps=1,000", "simulation.gravity=1,,2,3",
        "simulation.fps=", "simulation.fps.x=1", "fracture.shards=3", "fracture.5.shards=3",
        "fracture.99999999999.shards=3", "seed=-1", "seed=18446744073709551615", "output.emit=glb,",
        "simulation=3", "seed", "=1"}) {
    EXPECT_THAT(refusal_of("simulation.fps = 30", {setting}), HasSubstr("--set")) << setting;
  }
}

TEST(Overrides, ExplodeFindsTheFirstExplosionOrAddsOne) {
  const Overrides explode{{"force.<explosion>.speed", "4", "--explode"},
                          {"force.<explosion>.at", "0,1,0", "--explode-at"}};
  const std::string wind = "[[force]]\ntype = 'wind'\naxis = [1, 0, 0]\nspeed = 9\n";
  const Value added = resolved(parse_recipe(wind, "a.toml", explode)).at("force");
  ASSERT_EQ(added.items().size(), 2);
  expect_included(Value::table({{"type", "wind"}, {"speed", 9}}), added.at(0), "");
  expect_included(
      Value::table({{"type", "explosion"}, {"speed", 4}, {"time", 0}, {"at", Vec3{0, 1, 0}}}),
      added.at(1), "");

  const Value found =
      resolved(parse_recipe(wind + "[[force]]\ntype = 'explosion'\ntime = 2", "a.toml", explode))
          .at("force");
  ASSERT_EQ(found.items().size(), 2);
  expect_included(Value::table({{"speed", 4}, {"time", 2}}), found.at(1), "");
}

TEST(SavedRecipes, EncodingsAndLineEndsDoNotMatter) {
  const std::string plain = "input = \"caf\u00e9.obj\"\n[simulation]\nfps = 24 # film\n";
  const std::string latin = "input = \"caf\xe9.obj\"\r\n[simulation]\r\nfps = 24 # film\r\n";
  std::string wide = "\xff\xfe";
  for (const char c : latin) wide += {c, '\0'};
  std::string old_mac = plain;
  std::ranges::replace(old_mac, '\n', '\r');

  const ScratchFolder folder;
  for (const std::string& bytes : {plain, "\xef\xbb\xbf" + plain, latin, wide, old_mac}) {
    InputFiles files;
    const Recipe recipe = load_recipe(files, folder.write("a.TOML", bytes));
    EXPECT_EQ(recipe.input, folder.path("caf\u00e9.obj"));
    EXPECT_EQ(recipe.simulation.fps, 24);
  }
}

TEST(SavedRecipes, WindowsPathsAndTypographyAreRead) {
  for (const char* line :
       {R"(input = "models\table.obj")", R"(input = "models\\table.obj")",
        R"(input = 'models\table.obj')", "input = \u201cmodels\\table.obj\u201d"}) {
    EXPECT_EQ(recipe_with(line).input, "scenes/models/table.obj") << line;
  }
  EXPECT_EQ(recipe_with(R"(input = "Users\new\urn.obj")").input, "scenes/Users/new/urn.obj");
  for (const char* number : {"-0,5", "-.5", "\u22120.5", "-0,500 # deep"}) {
    EXPECT_EQ(recipe_with(std::string("simulation.ground = ") + number).simulation.ground.height,
              -0.5)
        << number;
  }
  EXPECT_EQ(recipe_with("[fracture]\nshards = 7").fracture.at(0).pattern.shards, 7);
  EXPECT_THAT(recipe_with("output.emit = 'GLB'").outputs.emit, ElementsAre("glb"));
}

TEST(SavedRecipes, MendingLeavesValidTomlAlone) {
  const std::string text =
      "a = [1,5] # \u201cb\u201d \"\nb = { c = 1,d = 2.5e3 }\ne = \"\\u00e9\\\" \u2212 = 1,5\"\n"
      "f = \"\"\"x\\\n = .5\"\"\"\ng = 'C:\\x'\nh = 1_0.2_5\ni = ''\nj = 1.5e3\n";
  EXPECT_EQ(mend_toml(text), text);
}

TEST(KeyTables, EveryKeyHasHelpAndEachFlagOneKey) {
  std::map<std::string, std::set<std::string>> keys_of_flag;
  for_each_key(recipe_key_tree(), [&](const KeyNode& key) {
    EXPECT_TRUE(key.facts.help.ends_with('.')) << key.path;
    if (!key.facts.flag.empty()) keys_of_flag[key.facts.flag].insert(key.path);
  });
  for (const auto& [flag, keys] : keys_of_flag) EXPECT_EQ(keys.size(), 1) << flag;
}

}  // namespace
}  // namespace shatter::testing
