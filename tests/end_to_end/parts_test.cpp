#include <gmock/gmock.h>

#include <map>

#include "base/fail.h"
#include "geometry/shapes.h"
#include "jobs/inspect/guess_material.h"
#include "program.h"
#include "recipe/load_recipe.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct BoxObject {
  std::string name, material;
  Box box;
};

std::string obj_of(const std::vector<BoxObject>& objects) {
  std::string text = "mtllib model.mtl\n";
  for (const auto& [name, material, box] : objects) {
    const Surface surface = box_surface(box);
    if (!name.empty()) text += "o " + name + "\n";
    text += "usemtl " + material + "\n";
    for (const auto& [x, y, z] : surface.positions) text += fmt::format("v {} {} {}\n", x, y, z);
    for (const auto& [a, b, c] : surface.triangles) {
      text += fmt::format("f {} {} {}\n", int(a) - 8, int(b) - 8, int(c) - 8);
    }
  }
  return text;
}

class PartRecipes : public ::testing::Test {
 protected:
  PartRecipes() {
    folder.write("model.mtl",
                 "newmtl grey\nKd .5 .5 .5\nnewmtl OakBoards\nKd .5 .3 .1\nnewmtl m7\nd 0.3\n");
    // The window is one object of two materials.
    folder.write("model.obj", obj_of({{"Base", "grey", {{0, 0, 0}, {2, 1, 1}}},
                                      {"Window", "OakBoards", {{0, 1, 0}, {2, 1.5, 1}}},
                                      {"", "m7", {{0, 1.5, 0}, {2, 2.5, 0.25}}}}));
  }

  Value fracture(const std::string& tables) {
    report_of({"fracture", folder.write("cut.toml", "input = 'model.obj'\n" + tables), "-o",
               folder.path("out")});
    return read_json(folder.path("out/cut.shards.json"));
  }

  static std::vector<std::string> warnings_of(const Value& manifest) {
    std::vector<std::string> warnings;
    for (const Value& warning : manifest.at("warnings").items()) warnings.push_back(warning.text());
    return warnings;
  }

  ScratchFolder folder;
};

TEST_F(PartRecipes, GiveEachShardItsObjectPartMassAndInterior) {
  const Value manifest = fracture(R"(material = "brick"
fracture = [{ shards = 3 }]
part = [{ objects = ["W*"], material = "wood" }, { materials = ["m7"], material = "glass", fracture = [] }])");
  std::map<std::string, std::pair<int, double>> found;
  for (const Value& shard : manifest.at("shards").items()) {
    const Value& part = shard.at("part");
    auto& [count, mass] =
        found[shard.at("object").text() + (part.is_null() ? "" : std::to_string(part.integer()))];
    ++count;
    mass += shard.at("mass").number();
  }
  const auto has = [](const char* key, int count, double mass) {
    return ::testing::Pair(key, ::testing::Pair(count, ::testing::DoubleNear(mass, 1e-6)));
  };
  EXPECT_THAT(found, ElementsAre(has("Base", 3, 2 * 1900), has("Window0", 3, 600),
                                 has("Window1", 1, 0.5 * 2500)));
  EXPECT_THAT(read_bytes(folder.path("out/cut.shards.mtl")),
              AllOf(HasSubstr("newmtl interior_brick\n"), HasSubstr("newmtl interior_wood\n")));
  EXPECT_THAT(warnings_of(manifest), IsEmpty());
  EXPECT_EQ(manifest.at("recipe").at("part").at(1).at("fracture"), Value::list());
}

TEST_F(PartRecipes, WarnOfANameThatFitsNothingAndOfAPartThatLosesAll) {
  EXPECT_THAT(
      warnings_of(fracture(R"(part = [{ objects = ["Base", "Roof*"] }, { materials = ["tin"] },
                                      { objects = ["Window"] }, { objects = ["Win*"] }])")),
      ElementsAre(
          AllOf(HasSubstr("part.0.objects: no object is named \"Roof*\""), HasSubstr("\"Window\"")),
          HasSubstr("part.1.materials: no material is named \"tin\""),
          HasSubstr("part.2 is left with nothing")));
}

TEST_F(PartRecipes, DoNotWarnThatWhatHangsByARopeOrAHingeTouchesNothing) {
  folder.write("model.obj", obj_of({{"Arm", "grey", {{0, 3, 0}, {2, 3.1, 0.1}}},
                                    {"Sign", "grey", {{0, 2, 0}, {1, 2.5, 0.1}}},
                                    {"Door", "grey", {{0, 0, 0}, {1, 1.5, 0.1}}},
                                    {"Lamp", "grey", {{3, 2, 0}, {3.2, 2.2, 0.2}}}}));
  const Value manifest = fracture(R"(fracture = [{ shards = 2 }]
part = [{ name = "leaf", objects = ["Door"] }]
hinge = [{ objects = ["leaf"], at = [0, 1, 0] }]
rope = [{ ends = [{ at = [0, 3, 0], object = "Arm" }, { at = [0, 2.5, 0], object = "S*" }] }])");
  EXPECT_THAT(warnings_of(manifest), ElementsAre(HasSubstr("names, \"Lamp\" touches nothing")));
}

TEST_F(PartRecipes, RefuseAHingeBetweenAPieceAndItself) {
  const Finished done = run_shatter({"bake", folder.write("hinge.toml", R"(input = "model.obj"
part = [{ objects = ["*"], fracture = [] }]
hinge = [{ objects = ["Base", "Base"], at = [0, 1, 0] }])")});
  EXPECT_EQ(done.exit_code, 2);
  EXPECT_THAT(done.err, HasSubstr("hinge.0 has the same piece at both ends"));
}

TEST_F(PartRecipes, KeepWholeABodyOfWhichOnlyOneFaceIsNamed) {
  std::string text = obj_of({{"Base", "grey", {{0, 0, 0}, {1, 1, 1}}}});
  folder.write("model.obj", text.insert(text.rfind("f "), "usemtl m7\n"));
  const Value manifest = fracture("part = [{ materials = ['m7'] }]");
  EXPECT_NEAR(manifest.at("volume").number(), 1, 1e-9);
  EXPECT_THAT(warnings_of(manifest), ElementsAre(HasSubstr("only a few faces of \"Base\"")));
}

TEST_F(PartRecipes, PlaceTheModelByTurningAndThenMovingIt) {
  const Value manifest = fracture(
      "model = { objects = ['Base'], rotation = [0, 90, 0], at = [10, 20, 30] "
      "}\n[[fracture]]\nshards = 1");
  EXPECT_EQ(manifest.at("shards").at(0).at("pivot"), Value(Vec3{10.5, 20.5, 29}));
}

TEST_F(PartRecipes, AreWrittenByInitForEachMaterialAndBake) {
  report_of({"init", "--from", "model.obj", "--scale", "2", "-o", "recipes"}, folder.path());
  const Recipe recipe = parse_recipe(read_bytes(folder.path("recipes/model.toml")));
  std::map<std::string, std::optional<MaterialPreset>> guesses;
  for (const PartOptions& part : recipe.parts)
    guesses[part.materials.at(0)] = part.material.value().base;
  EXPECT_THAT(guesses, ElementsAre(::testing::Pair("OakBoards", MaterialPreset::wood),
                                   ::testing::Pair("grey", MaterialPreset::concrete),
                                   ::testing::Pair("m7", MaterialPreset::glass)));
  const Value report = report_of(
      {"bake", folder.path("recipes/model.toml"), "--frames", "2", "-o", folder.path("out")});
  EXPECT_NEAR(report.at("volume").number(), 8 * 3.5, 1e-4);
  EXPECT_EQ(run_shatter({"init", "wall", "--from", "model.obj"}, folder.path()).exit_code, 2);
  EXPECT_EQ(run_shatter({"init", "--from", "missing.obj"}, folder.path()).exit_code, 3);
}

TEST_F(PartRecipes, FromInitSliceASteelBarButLetASheetDent) {
  folder.write("model.mtl", "newmtl rebar\nKd .5 .3 .1\nnewmtl steel\nKd .5 .5 .5\n");
  folder.write("model.obj", obj_of({{"Post", "rebar", {{0, 0, 0}, {0.05, 2, 0.05}}},
                                    {"Panel", "steel", {{0.05, 0, 0}, {1, 2, 0.002}}}}));
  report_of({"init", "--from", "model.obj"}, folder.path());
  std::map<std::string, Pattern> patterns;
  const Recipe recipe = parse_recipe(read_bytes(folder.path("out/model.toml")));
  for (const PartOptions& part : recipe.parts) {
    patterns[part.materials.at(0)] = part.fracture.items.at(0).pattern.pattern;
  }
  EXPECT_THAT(patterns, ElementsAre(::testing::Pair("rebar", Pattern::slices),
                                    ::testing::Pair("steel", Pattern::voronoi)));
}

TEST(PartKeys, RefuseWhatCannotBeMeant) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"[[part]]\nmaterial = 'wood'", "needs objects or materials"},
           {"[[part]]\nobjects = 'a'\nfixed = true\nfracture = [{}]", "never breaks"},
           {"[[part]]\nobjects = 'a'\ncoat = {}", "part.0.coat.depth is missing"},
           {"[[joint]]\nstrength = 1", "needs between or within"}}) {
    EXPECT_THAT([recipe = text] { (void)parse_recipe(recipe); },
                ::testing::ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

TEST(PartKeys, HideTheCracksOfGlassAloneUnlessTheOutputSaysOtherwise) {
  const std::string parts = "part = [{ objects = 'a', material = 'glass' }, { objects = 'b' }]\n";
  const Recipe usual = parse_recipe(parts);
  EXPECT_TRUE(usual.encode.hide_cracks);
  EXPECT_EQ(usual.parts[0].hide_cracks, true);
  EXPECT_EQ(usual.parts[1].hide_cracks, false);
  EXPECT_FALSE(parse_recipe(parts + "output.hide_cracks = false").encode.hide_cracks);
  EXPECT_EQ(parse_recipe(parts + "output.hide_cracks = true").parts[1].hide_cracks, true);
}

TEST(MaterialNames, AreReadByTheirWords) {
  EXPECT_EQ(material_named("M_OakPlanks.001"), MaterialPreset::wood);
  EXPECT_EQ(material_named("redbricks"), MaterialPreset::brick);
  EXPECT_EQ(material_named("StoneWall"), MaterialPreset::stone);
  EXPECT_EQ(material_named("Window_Frame"), MaterialPreset::wood);
  EXPECT_EQ(material_named("WINDOWS"), MaterialPreset::glass);
  EXPECT_EQ(material_named("cloak"), std::nullopt);
}

}  // namespace
}  // namespace shatter::testing
