#include <gmock/gmock.h>

#include <set>

#include "outputs/output_set.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;

std::vector<std::string_view> keys_in(const OutputKinds& kinds) {
  std::vector<std::string_view> keys;
  for (const OutputKind* kind : kinds) keys.push_back(kind->key);
  return keys;
}

TEST(Table, NoTwoFilesOfACommandShareAKeyOrAName) {
  for (const Producer producer : {Producer::bake, Producer::fracture, Producer::preview}) {
    std::set<std::string_view> keys, suffixes;
    for (const OutputKind* kind : outputs_of(producer)) {
      for (const OutputName& name : kind->names) {
        EXPECT_TRUE(keys.insert(name.key).second) << name.key;
        EXPECT_TRUE(suffixes.insert(name.suffix).second) << name.suffix;
      }
    }
  }
}

TEST(Table, ARowBringsWhatItNeedsAheadOfItself) {
  EXPECT_THAT(keys_in(chosen_outputs(Producer::bake, {.targets = {"unity"}})),
              ElementsAre("obj", "lods", "texture", "glb", "lod_glbs", "unity", "manifest"));
  const OutputKinds all = outputs_of(Producer::bake);
  for (const OutputKind* kind : all) {
    for (const std::string_view need : kind->needs) {
      ASSERT_NE(find_output(all, need), nullptr) << need;
      EXPECT_LT(find_output(all, need), kind) << need;
    }
  }
}

TEST(Table, AFractureKeepsClearOfABakeOfTheSameName) {
  const std::vector<std::string> baked = output_names(outputs_of(Producer::bake), "a");
  for (const std::string& name : output_names(outputs_of(Producer::fracture), "a"))
    EXPECT_THAT(baked, ::testing::Not(::testing::Contains(name)));
}

TEST(OutputSet, NamesEachFileAndRefusesOneThatItsRowDoesNotList) {
  OutputKind row{"note", AskedBy::emit, {Producer::bake}, {{"note", ".txt"}}, [](Emission&) {
                   return OutputFiles{{.key = "note", .bytes = "hello"}};
                 }};
  Warnings warnings;
  OutputSet outputs({&row});
  outputs.make_rest({.name = "a"}, warnings);
  EXPECT_EQ(outputs.files().at(0).name, "a.txt");

  row.names[0].key = "other";
  EXPECT_THROW(OutputSet({&row}).make_rest({.name = "a"}, warnings), std::logic_error);
}

TEST(OutputSet, MotionThatWasNeverSimulatedGivesEveryOutput) {
  Fracture fracture;
  fracture.shards.push_back({.mass = {.volume = 1}});
  ShardMeshes meshes{.materials = {Material{}}, .interior_of = {0}};
  meshes.shards.push_back({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                           .vertices = {{0, {0, 0, 1}}, {1, {0, 0, 1}}, {2, {0, 0, 1}}},
                           .triangles = {{0, 1, 2}},
                           .material_of = {0}});
  const Motion motion{
      .tracks = {.frame_count = 2, .shard_count = 1, .poses = {Pose{}, Pose{{1, 0, 0}, {}}}}};
  Warnings warnings;
  const Encoded encoded = encode(fracture, meshes, motion.tracks, {}, {}, warnings);
  const Value manifest = Value::table({{"name", "a"},
                                       {"shard_count", 1},
                                       {"frame_count", 2},
                                       {"fps", 60},
                                       {"ground", Value()},
                                       {"encoding", "dense"},
                                       {"max_error", encoded.max_error}});

  const std::vector<DetailLevel> lods{{meshes}};
  // Guides show a recipe's anchors and forces, which such a motion does not have.
  auto kinds = outputs_of(Producer::bake);
  std::erase_if(kinds, [](const OutputKind* kind) { return kind->key == "guides"; });
  OutputSet outputs(kinds);
  outputs.make_rest({.name = "a",
                     .view = {.width = 32},
                     .fracture = &fracture,
                     .meshes = &meshes,
                     .motion = &motion,
                     .encoded = &encoded,
                     .lods = lods,
                     .manifest = &manifest},
                    warnings);
  for (const OutputKind* kind : kinds) {
    EXPECT_EQ(find_file(outputs.files(), kind->names[0].key) != nullptr, kind->emit != nullptr)
        << kind->key;
  }
  EXPECT_THAT(find_file(outputs.files(), "transforms")->bytes,
              ::testing::HasSubstr("\n1,0,1,0,0,"));
}

}  // namespace
}  // namespace shatter::testing
