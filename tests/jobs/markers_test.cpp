#include <gmock/gmock.h>

#include <cmath>

#include "base/base64.h"
#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// A block of 2 x 2 x 2 m about the origin, a smaller one named Cage around its top, and empties.
std::string marked_gltf() {
  std::string buffer;
  for (int corner = 0; corner < 8; ++corner) {
    for (int axis = 0; axis < 3; ++axis) {
      const float side = (corner >> axis & 1) != 0 ? 1 : -1;
      buffer.append(reinterpret_cast<const char*>(&side), sizeof(side));
    }
  }
  for (const int index : {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}) {
    buffer += static_cast<char>(index);
  }
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1, 2, 4, 5, 6]}],
    "nodes": [{"name": "Block", "mesh": 0},
      {"name": "Cage", "mesh": 0, "translation": [0, 1, 0], "scale": [1.5, 0.25, 1.5]},
      {"name": "Rig", "translation": [0, 0, 1], "children": [3]},
      {"name": "Charge.001", "translation": [0.5, -0.5, 0], "scale": [0.75, 0.75, 0.75]},
      {"name": "Foot", "translation": [0, -1, 0], "scale": [2, 0.125, 3]},
      {"name": "Twin"}, {"name": "Twin"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3",
                   "min": [-1, -1, -1], "max": [1, 1, 1]},
                  {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
    "buffers": [{"byteLength": 132, "uri": "data:application/octet-stream;base64,)" +
         to_base64(buffer) + "\"}]}";
}

class Markers : public ::testing::Test {
 protected:
  Finished bake(const std::string& tables, Arguments flags = {}) {
    folder.write("m.gltf", marked_gltf());
    folder.write(
        "r.toml",
        "input = 'm.gltf'\nfracture = [{ shards = 12 }]\nsimulation.frames = 20\n" + tables);
    flags.insert(flags.begin(), {"bake", "r.toml", "--json"});
    return run_shatter(flags, folder.path());
  }

  Value manifest_with(const std::string& tables, const Arguments& flags = {}) {
    const Finished finished = bake(tables, flags);
    EXPECT_EQ(finished.exit_code, 0) << finished.err;
    return read_json(folder.path("out/r.json"));
  }

  static std::vector<double> numbers_in(const Value& list) {
    if (list.is_numeric()) return {list.number()};
    std::vector<double> numbers;
    for (const Value& item : list.items())
      std::ranges::copy(numbers_in(item), std::back_inserter(numbers));
    return numbers;
  }

  ScratchFolder folder;
};

TEST_F(Markers, GivePointsBoxesAndSpheresInTheModelsFinalSpace) {
  const Value recipe = manifest_with(R"(model = { scale = 2, at = [10, 0, 0], objects = "Block" }
    force = [{ type = "explosion", at = "Charge.001" }]
    anchor = [{ box = "Foot" }, { sphere = "Charge.001" }, { box = "Cage" }]
    hold.path = ["Foot", [1, 2, 3], "Cage"])")
                           .at("recipe");
  using Numbers = std::vector<double>;
  const Value::List& anchors = recipe.at("anchor").items();
  EXPECT_EQ(numbers_in(recipe.at("force").items()[0].at("at")), (Numbers{11, -1, 2}));
  EXPECT_EQ(numbers_in(anchors[0].at("box")), (Numbers{6, -2.25, -6, 14, -1.75, 6}));
  EXPECT_EQ(anchors[1].at("sphere").at("radius").number(), 1.5);
  EXPECT_EQ(numbers_in(anchors[2].at("box")), (Numbers{7, 1.5, -3, 13, 2.5, 3}));
  EXPECT_EQ(numbers_in(recipe.at("hold").at("path")), (Numbers{10, -2, 0, 1, 2, 3, 10, 2, 0}));
}

TEST_F(Markers, BreakAsTheirNumbersDo) {
  const Value named = manifest_with("anchor = [{ mesh = 'Cage' }]", {"--explode-at", "Charge.001"});
  const Value typed = manifest_with(
      "model.objects = 'Block'\nanchor = [{ box = [[-1.5, 0.75, -1.5], [1.5, 1.25, 1.5]] }]",
      {"--explode-at", "0.5,-0.5,1"});
  EXPECT_EQ(named.at("hashes").at("texture").text(), typed.at("hashes").at("texture").text());
}

TEST_F(Markers, AreNoPartOfTheModelUnlessAskedFor) {
  const Value without = manifest_with("collider = [{ mesh = 'Cage' }]");
  EXPECT_NEAR(without.at("volume").number(), 8, 1e-9);
  EXPECT_THAT(without.at("warnings").items().at(0).text(),
              AllOf(HasSubstr("marker"), HasSubstr("Cage")));
  const Value with = manifest_with("model.objects = ['*', 'Cage']\nanchor = [{ box = 'Cage' }]");
  EXPECT_NEAR(with.at("volume").number(), 8 + 4.5 - 1, 1e-9);
}

TEST_F(Markers, ThatAreMissingOrRepeatedAreRefusedByName) {
  const Finished missing = bake("[[force]]\ntype = 'wind'\nat = 'Charge'");
  EXPECT_EQ(missing.exit_code, 2);
  EXPECT_THAT(missing.err, AllOf(HasSubstr("line 6: force.0.at"), HasSubstr("Charge.001")));
  EXPECT_THAT(bake("anchor = [{ box = 'Twin' }]").err, HasSubstr("2 empties are named"));
  EXPECT_EQ(bake("anchor = [{ mesh = 'Nothing' }]").exit_code, 3);
  EXPECT_EQ(bake("model.at = 'Foot'").exit_code, 2);
}

TEST_F(Markers, LetABatchSkipWhatIsUpToDate) {
  (void)manifest_with("anchor = [{ mesh = 'Cage' }, { box = 'Foot' }]");
  EXPECT_EQ(report_of({"batch", "r.toml"}, folder.path()).at("skipped").integer(), 1);
}

}  // namespace
}  // namespace shatter::testing
