#include <gmock/gmock.h>

#include <algorithm>

#include "program.h"
#include "recipe/load_recipe.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

std::string recipe_for_sample(const ScratchFolder& folder, const std::string& model,
                              const std::string& tables) {
  return folder.write("cut.toml",
                      "input = '" + source_path("samples/" + model + ".obj") + "'\n" + tables);
}

Value manifest_of_fracture(const ScratchFolder& folder, const std::string& input,
                           Arguments flags = {}) {
  flags.insert(flags.begin(), {"fracture", input, "--name", "cut", "-o", folder.path("out")});
  report_of(flags);
  return read_json(folder.path("out/cut.shards.json"));
}

std::vector<double> column_of(const Value& list, const std::string& key) {
  std::vector<double> numbers;
  for (const Value& item : list.items()) numbers.push_back(item.at(key).number());
  return numbers;
}

double total_of(const Value& list, const std::string& key) {
  double total = 0;
  for (const double number : column_of(list, key)) total += number;
  return total;
}

}  // namespace

TEST(Levels, SecondCutsEachSlabAndBondsReachAcrossParents) {
  const ScratchFolder folder;
  const std::string recipe =
      recipe_for_sample(folder, "cube",
                        "[[fracture]]\npattern = 'slices'\ncounts = [2, 1, 1]\n"
                        "[[fracture]]\npattern = 'slices'\ncounts = [1, 3, 1]\n");
  const Value cut = manifest_of_fracture(folder, recipe);
  EXPECT_EQ(cut.at("chunks").items().size(), 2);
  EXPECT_THAT(column_of(cut.at("shards"), "parent"), ::testing::ElementsAre(0, 0, 0, 1, 1, 1));
  EXPECT_THAT(column_of(cut.at("bonds"), "level"),
              ::testing::UnorderedElementsAre(0, 0, 0, 1, 1, 1, 1));
  EXPECT_NEAR(total_of(cut.at("bonds"), "area"), 3, 1e-6);

  const Value flat = manifest_of_fracture(folder, recipe, {"--set", "fracture.1.flatten=true"});
  EXPECT_EQ(flat.find("chunks"), nullptr);
  EXPECT_EQ(flat.at("bonds").items().size(), 7);

  const auto count_with = [&](const std::string& setting) {
    return manifest_of_fracture(folder, recipe, {"--set", setting}).at("shard_count").integer();
  };
  EXPECT_EQ(count_with("fracture.1.near={sphere={at=[0.5,1,0],radius=0.1}}"), 4);
  EXPECT_EQ(count_with("fracture.1.min_size=1.5"), 2);
}

TEST(Levels, AnImpactOutOfReachGetsAWarning) {
  const ScratchFolder folder;
  const std::string recipe = recipe_for_sample(
      folder, "cube", "[[fracture]]\npattern = 'impact'\nat = [0, 1, 5]\nradius = 0.2\n");
  EXPECT_THAT(manifest_of_fracture(folder, recipe).at("warnings").items().at(0).text(),
              HasSubstr("fracture.0.radius"));
}

TEST(Levels, ImpossibleOnesSayWhatToChange) {
  const ScratchFolder folder;
  for (const auto& [tables, advice] : std::vector<std::pair<std::string, std::string>>{
           {"[[fracture]]\nshards = 500\n[[fracture]]\nshards = 500", "lower its shards"},
           {"[[fracture]]\nwithin = { box = [[5, 5, 5], [6, 6, 6]] }", "move the region"},
           {"[[fracture]]\n[[fracture]]\npattern = 'islands'", "must be the first"},
           {"[[fracture]]\njitter = 0.5", "placement"}}) {
    const Finished result = run_shatter({"fracture", recipe_for_sample(folder, "cube", tables)});
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(advice));
  }
}

TEST(Levels, OneThatCutsNothingWarns) {
  const ScratchFolder folder;
  const Value cut = manifest_of_fracture(
      folder,
      recipe_for_sample(folder, "cube", "[[fracture]]\npattern = 'brick'\nsize = [5, 5, 5]"));
  EXPECT_THAT(cut.at("warnings").at(0).text(), HasSubstr("cut nothing"));
}

TEST(PatternCommand, ItsCellsCutTheModelAsThePatternDid) {
  const ScratchFolder folder;
  const std::string model = source_path("samples/statue.obj");
  for (const char* pattern : {"voronoi", "impact", "grain", "radial", "brick", "slices"}) {
    const Value direct =
        manifest_of_fracture(folder, model, {"--pattern", pattern, "--shards", "30"});
    report_of({"pattern", model, "--pattern", pattern, "--shards", "30", "-o", folder.path()});
    const Value again =
        manifest_of_fracture(folder, model,
                             {"--pattern", "template", "--set",
                              "fracture.0.cells=" + folder.path("statue.pattern.obj")});
    EXPECT_THAT(
        column_of(again.at("shards"), "volume"),
        ::testing::Pointwise(::testing::DoubleNear(1e-6), column_of(direct.at("shards"), "volume")))
        << pattern;
    EXPECT_NEAR(total_of(again.at("bonds"), "area"), total_of(direct.at("bonds"), "area"), 1e-4)
        << pattern;
  }
}

TEST(PatternCommand, WithNoModelFillsAUnitCube) {
  const ScratchFolder folder;
  report_of({"pattern", "--pattern", "impact", "--shards", "25", "-o", folder.path()});
  const Value cells =
      manifest_of_fracture(folder, folder.path("impact.pattern.obj"), {"--pattern", "islands"});
  EXPECT_EQ(cells.at("shard_count").integer(), 25);
  EXPECT_NEAR(total_of(cells.at("shards"), "volume"), 1, 1e-6);
}

TEST(Islands, OutputOfFractureComesBackWithItsBonds) {
  const ScratchFolder folder, second;
  const Value first =
      manifest_of_fracture(folder, source_path("samples/vase.obj"), {"--shards", "30"});
  const Value again =
      manifest_of_fracture(second, folder.path("out/cut.shards.obj"), {"--pattern", "islands"});
  EXPECT_THAT(
      column_of(again.at("shards"), "volume"),
      ::testing::Pointwise(::testing::DoubleNear(1e-8), column_of(first.at("shards"), "volume")));
  EXPECT_THAT(
      column_of(again.at("bonds"), "area"),
      ::testing::Pointwise(::testing::DoubleNear(1e-7), column_of(first.at("bonds"), "area")));
}

TEST(Islands, KeepTheirBondsWhenALaterLevelCutsThem) {
  const ScratchFolder folder;
  const Value cut = manifest_of_fracture(
      folder, recipe_for_sample(folder, "arch",
                                "[[fracture]]\npattern = 'islands'\n[[fracture]]\nshards = 4"));
  EXPECT_EQ(cut.at("chunks").items().size(), 17);
  double joints = 0;
  for (const Value& bond : cut.at("bonds").items()) {
    if (bond.at("level").integer() == 0) joints += bond.at("area").number();
  }
  EXPECT_NEAR(joints, 16 * 0.35 * 0.4, 1e-3);
}

TEST(Islands, BondAcrossAJointOrAnOverlapButNotAlongAnEdge) {
  const auto bonds_with_second_cube_at = [](double x, double y) {
    std::string obj;
    for (const double shift : {0, 1}) {
      for (int i = 0; i < 8; ++i) {
        obj += "v " + std::to_string(i % 2 + shift * x) + " " +
               std::to_string((i & 2) / 2.0 + shift * y) + " " + std::to_string(i / 4) + "\n";
      }
      obj += shift == 0 ? "o first\n" : "o second\n";
      obj +=
          "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 "
          "-3\n";
    }
    const ScratchFolder folder;
    return column_of(
        manifest_of_fracture(folder, folder.write("two.obj", obj), {"--pattern", "islands"})
            .at("bonds"),
        "area");
  };
  EXPECT_THAT(bonds_with_second_cube_at(1.005, 0.25),
              ::testing::ElementsAre(::testing::DoubleNear(0.75, 1e-6)));
  EXPECT_EQ(bonds_with_second_cube_at(0.7, 0.25).size(), 1);
  EXPECT_EQ(bonds_with_second_cube_at(1, 1).size(), 0);
  EXPECT_EQ(bonds_with_second_cube_at(1.2, 0).size(), 0);
}

TEST(Materials, KeysOverrideTheirBaseInAnyOrder) {
  const Recipe oak =
      parse_recipe("material = { density = 750, base = 'wood', interior = { roughness = 0.5 } }");
  EXPECT_EQ(oak.material.part.substance.density, 750);
  EXPECT_EQ(oak.material.part.interior.roughness, 0.5);
  EXPECT_EQ(oak.material.part.substance.friction,
            material_preset(MaterialPreset::wood).part.substance.friction);
  EXPECT_FALSE(oak.encode.hide_cracks);
  EXPECT_TRUE(parse_recipe("material = 'glass'").encode.hide_cracks);
  EXPECT_FALSE(
      parse_recipe("material = 'glass'\n[output]\nhide_cracks = false").encode.hide_cracks);
}

TEST(Init, EachPresetBakesAsItIsInItsOwnFolder) {
  for (const std::string preset :
       {"window", "wall", "pillar", "statue", "plank", "building", "plastered_wall", "bridge",
        "reinforced_pillar", "windscreen", "drum"}) {
    const ScratchFolder folder;
    report_of({"init", preset}, folder.path());
    const Value report =
        report_of({"bake", "out/" + preset + ".toml", "--frames", "10"}, folder.path());
    EXPECT_GT(report.at("shard_count").integer(), 50) << preset;
    EXPECT_THAT(read_bytes(folder.path("out/" + preset + ".mtl")), HasSubstr("newmtl"));
  }
}

TEST(Init, LeavesAnEditedRecipeAlone) {
  const ScratchFolder folder;
  const std::string edited = folder.write("wall.toml", "seed = 7\n");
  EXPECT_EQ(run_shatter({"init", "wall", "-o", folder.path()}).exit_code, 2);
  EXPECT_EQ(read_bytes(edited), "seed = 7\n");
}

}  // namespace shatter::testing
