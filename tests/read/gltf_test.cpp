#include <fmt/core.h>

#include "base/base64.h"
#include "base/json.h"
#include "geometry/gltf_material.h"
#include "read/gltf/accessors.h"
#include "read/gltf/meshopt.h"
#include "reading.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The start of a file whose one buffer view holds `bytes`.
std::string file_with(const std::string& bytes, std::string_view more_of_view = "") {
  return fmt::format(
      R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{0},"uri":"data:;base64,{1}"}}],
      "bufferViews":[{{"buffer":0,"byteLength":{0}{2}}}],)",
      bytes.size(), to_base64(bytes), more_of_view);
}

std::vector<float> numbers_in(const std::string& bytes, const std::string& accessor,
                              std::string_view more_of_view = "") {
  const MeshSource source{"a.gltf",
                          file_with(bytes, more_of_view) + R"("accessors":[{)" + accessor + "}]}"};
  return read_accessor(GltfFile(source), 0).values;
}

/// A file whose nodes may use one square. `rest` has its nodes, and `primitive` more of the
/// square's.
std::string square_with(std::string_view rest, std::string_view primitive = R"("mode":5)") {
  return file_with(packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0})) +
         fmt::format(
             R"("accessors":[{{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}}],
             "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},{}}}]}}],{}}})",
             primitive, rest);
}

std::string squares_named(std::initializer_list<std::string_view> names) {
  std::string nodes;
  for (const std::string_view name : names)
    nodes += fmt::format(R"(,{{"mesh":0,"name":"{}"}})", name);
  return square_with(R"("nodes":[)" + nodes.substr(1) + "]");
}

std::vector<std::string> objects_shown(const MeshFile& file) {
  std::vector<std::string> names;
  for (std::size_t t = 0; t < file.mesh.surface.triangles.size(); t += 2) {
    names.push_back(file.mesh.objects[file.mesh.object(t)]);
  }
  return names;
}

TEST(GltfAccessor, IntegersAreWholeOrFractions) {
  const auto of = [](const std::string& bytes, int type, bool normalized) {
    return numbers_in(
        bytes,
        fmt::format(R"("bufferView":0,"componentType":{},"count":1,"type":"VEC2","normalized":{})",
                    type, normalized));
  };
  EXPECT_THAT(of(packed<std::int8_t>({-128, 127}), 5120, true), ElementsAre(-1, 1));
  EXPECT_THAT(of(packed<std::int8_t>({-128, 127}), 5120, false), ElementsAre(-128, 127));
  EXPECT_THAT(of(packed<std::uint8_t>({51, 255}), 5121, true), ElementsAre(0.2F, 1));
  EXPECT_THAT(of(packed<std::int16_t>({-32767, 0}), 5122, true), ElementsAre(-1, 0));
  EXPECT_THAT(of(packed<std::uint16_t>({13107, 65535}), 5123, true), ElementsAre(0.2F, 1));
  EXPECT_THAT(of(packed<std::uint32_t>({70000, 1}), 5125, false), ElementsAre(70000, 1));
}

TEST(GltfAccessor, StridesAndMatrixColumnsSkipTheirPadding) {
  const std::string bytes = packed<std::uint8_t>({1, 2, 9, 9, 3, 4, 9, 9});
  EXPECT_THAT(numbers_in(bytes, R"("bufferView":0,"componentType":5121,"count":1,"type":"MAT2")"),
              ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(
      numbers_in(bytes,
                 R"("bufferView":0,"byteOffset":1,"componentType":5121,"count":2,"type":"SCALAR")",
                 R"(,"byteStride":4)"),
      ElementsAre(2, 4));
  EXPECT_THROW(numbers_in(bytes, R"("bufferView":0,"componentType":5121,"count":3,"type":"VEC3")"),
               Error);
}

TEST(GltfAccessor, SparseValuesReplaceStoredOnesOrZeros) {
  const std::string bytes = packed<std::uint8_t>({5, 6, 7, 1, 40});
  const std::string rest = R"("componentType":5121,"count":3,"type":"SCALAR","sparse":{"count":1,
      "indices":{"bufferView":0,"byteOffset":3,"componentType":5121},"values":{"bufferView":0,"byteOffset":4}})";
  EXPECT_THAT(numbers_in(bytes, rest), ElementsAre(0, 40, 0));
  EXPECT_THAT(numbers_in(bytes, R"("bufferView":0,)" + rest), ElementsAre(5, 40, 7));
  EXPECT_THROW(numbers_in(bytes, replaced(rest, R"("byteOffset":3)", R"("byteOffset":0)")), Error);
  EXPECT_THROW(numbers_in(bytes, replaced(rest, R"("count":3)", R"("count":3000000000)")), Error);
}

// Both streams are from meshoptimizer's own encoder. The first uses all three kinds of delta.
TEST(Meshopt, DecodesTheSecondVersionAndItsColorFilter) {
  const auto decoded = [](std::string_view base64, const std::string& json) {
    return decode_meshopt(from_base64(base64).value_or(""), parse_json(json, ""), {"a.glb"});
  };
  std::string wanted;
  for (std::uint32_t i = 0; i < 300; ++i) {
    wanted += packed({static_cast<float>(i) / 8}) +
              packed<std::uint32_t>({i * 200 | (i >> 3) << 16, 7, (i & 3) << 7 | (i % 3) << 9});
  }
  constexpr std::string_view stream =
      "oRoeqqasqlVV+P+AgEBAQEAgICAgICAgIBAQEBAQEBAQEBAQEBAQEPiIiIiIiIiIEIiIiIiIiIiIhERERERERERERE"
      "RERERERERERERERERERERERERERETqqqqqBKqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqoBAAAABgB8AQAZK3kv"
      "Ges5Zykb6T9pGynnOWsZL/krGWcp+ykfaTvpJxlrOe8ZK3kn6Rspfykb6Sd5KxnvOWsZJ+k7aR8p+ylnGSv5LxlrOe"
      "cpG2k/6RspZznrGS95KxnnKXspH+k7aScZ6zlvGSv5J2kbKf8pG2kn+SsZbznrGSdpO+kfKXsp5xkreS8Z6zlnKRvp"
      "P2kbKec5axkv+SsZZyn7KR9pO+knGWs57xkreSfpGyl/KRvpJ3krGe85axkn6TtpHyn7KWcZK/kvGWs55ykbaT/pGy"
      "lnOesZL3krGecpeykf6TtpJxnrOW8ZK/knaRsp/ykbaSf5KxlvOesZJ2k76R8peykAAAAAAAkgASGBYAMgAQED4CAH"
      "EUFgASADAQHgIQUhYA8gAYEB4AMgAwlgASAHQQHgASABBWMgARGB4B8gAQEDYCADCSHgASAHAQFgIQUR4AMgAUEBYA"
      "8gAAEBAQEAAQEAAwEAAaqqqqoF+X21+X21+Q8PD321+X21+X21Dw/5fbX5fbX5fQ8PD7X5fbX5fbX5Dw8PfbX5fbX5"
      "fbUPD/l9tfl9tfl9Dw8Ptfl9tfl9tfkPDw99tfl9tfl9tQ8P+X21+X21+X0PDw+1+X21+X21+Q8PD321+X21+X21Dw"
      "/5fbX5fbX5fQ8PD7X5fbX5fbX5Dw8PfbX5fbX5fbUPD/l9tfl9tfl9Dw8Ptfl9tfl9tfkPDw+fHqqmAP//////////"
      "//////////////////////////////////////////////8A//////////////////////////////////////////"
      "///////////////xWIiIiIiIiIiIiIiADnGSt5LxnrOWcpG+k/aRsp5zlrGS/5KxlnKfspH2k76ScZaznvGSt5J+kb"
      "KQABCeEgAyGBYAEgBwED4CABAQEAByp9tfl9tfl9tQ8P+X21+X21+X0PDw+1+X21+X0AAA8PAAAAAAAAAAAAAAAABw"
      "AAAAAAAAABUgAS";
  const std::string layout = R"({"mode":"ATTRIBUTES","count":300,"byteStride":16})";
  EXPECT_TRUE(decoded(stream, layout) == wanted);
  EXPECT_THROW(decoded(stream.substr(0, 400), layout), Error);

  const std::string colors =
      decoded("of8AmABqAJYAlwAAAAAAAAAAAAAAAAAAAAAAAABAf8H/AA==",
              R"({"mode":"ATTRIBUTES","count":2,"byteStride":4,"filter":"COLOR"})");
  EXPECT_THAT(std::vector<double>(reinterpret_cast<const std::uint8_t*>(colors.data()),
                                  reinterpret_cast<const std::uint8_t*>(colors.data()) + 8),
              ::testing::Pointwise(::testing::DoubleNear(2), {255, 0, 0, 255, 51, 153, 204, 102}));
}

TEST_F(Reading, GltfStripsAndFansKeepTheirWinding) {
  const std::string nodes = R"("nodes":[{"mesh":0}])";
  EXPECT_THAT(read("a.gltf", square_with(nodes)).mesh.surface.triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{1, 3, 2}));
  EXPECT_THAT(read("a.gltf", square_with(nodes, R"("mode":6)")).mesh.surface.triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3}));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(refusal("a.gltf", square_with(nodes, R"("mode":0)")), HasSubstr("only points"));
  EXPECT_THAT(
      refusal("a.gltf",
              square_with(R"("scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"children":[0]}])")),
      HasSubstr("tree"));
}

TEST_F(Reading, DracoGivesThePlainModel) {
  const std::string folder_path = "/usr/share/assimp/models/glTF2/";
  const Mesh plain =
      read_mesh(files, folder_path + "2CylinderEngine-glTF-Binary/2CylinderEngine.glb", {},
                warnings)
          .mesh;
  const Mesh draco =
      read_mesh(files, folder_path + "draco/2CylinderEngine.gltf", {}, warnings).mesh;
  EXPECT_NEAR(volume_of(draco.surface) / volume_of(plain.surface), 1, 0.01);
  EXPECT_EQ(draco.normals.size(), 3 * draco.surface.triangles.size());
}

TEST_F(Reading, GltfMaterialKeepsUnknownExtensionsAndEveryImage) {
  folder.write("a.ktx2", "\xabKTX 20\xbb...");
  folder.write("a.png", "\x89PNG\r\n\x1a\n...");
  const Material material =
      read("a.gltf",
           square_with(R"("nodes":[{"mesh":0}],"images":[{"uri":"a.png"},{"uri":"a.ktx2"}],
      "textures":[{},{"source":0,"extensions":{"KHR_texture_basisu":{"source":1}}}],"extensions":{"ACME_fur":{"kinds":[1]}},
      "materials":[{"emissiveTexture":{"index":1},"extensions":{"ACME_fur":{"none":[],"comb":{"index":1,"texCoord":4}}}}])",
                       R"("mode":5,"material":0)"))
          .mesh.materials.at(0);
  EXPECT_EQ(to_json(material.gltf->json.at("extensions")),
            R"({"ACME_fur": {"none": [], "comb": {"index": 0, "texCoord": 1}}})"
            "\n");
  EXPECT_NE(material.gltf->shared.find("ACME_fur"), nullptr);
  EXPECT_EQ(material.gltf->textures.at(0).images.at(1).extension, "KHR_texture_basisu");
  EXPECT_EQ(material.emission_map.name, "a.png");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Reading, OneWarningNamesAllThatWasLeftOut) {
  read(
      "a.gltf",
      square_with(
          R"("nodes":[{"mesh":0,"extensions":{"ACME_sound":{}}},{"mesh":0,"name":"UBX_a"}],"cameras":[{}],
      "animations":[{"name":"Walk"}],"extensions":{"KHR_materials_variants":{},"KHR_lights_punctual":{}})"));
  EXPECT_THAT(warnings,
              ElementsAre(AllOf(HasSubstr("ACME_sound"), HasSubstr("UBX_a"), HasSubstr("cameras"),
                                HasSubstr("Walk"), HasSubstr("KHR_materials_variants"),
                                HasSubstr("lights"))));
}

TEST_F(Reading, FilesThatAreTooOldSaySo) {
  EXPECT_THAT(refusal("a.glb", "glTF" + packed({1, 20, 0, 0})), HasSubstr("too old"));
  EXPECT_THAT(
      refusal("a.fbx", std::string("Kaydara FBX Binary  \0\x1a\0", 23) + packed({6100, 0, 0, 0})),
      HasSubstr("FBX 6.1, which is too old"));
  EXPECT_THAT(refusal("a.fbx", "; FBX 6.1.0\nFBXHeaderExtension: {\n FBXVersion: 6100\n}\n"),
              HasSubstr("too old"));
}

TEST_F(Reading, HelpersAreKnownByTheirNames) {
  const std::string text =
      squares_named({"Crate_LOD0", "Crate_LOD1", "crate_lod2.001", "Rock", "Rock_LOD1", "Far_LOD2",
                     "Far_LOD3", "Melody1", "UCX_Crate_01", "rig:UBX_a", "usp_b", "UCP_c",
                     "a-colonly", "b-convcolonly.002", "c_noimp", "Wall-col"});
  EXPECT_THAT(objects_shown(read("a.gltf", text)),
              ElementsAre("Crate_LOD0", "Rock", "Far_LOD2", "Melody1", "Wall-col"));
  EXPECT_THAT(objects_shown(read("a.gltf", text, {.objects = {"Crate*"}})),
              ElementsAre("Crate_LOD0"));
  EXPECT_THAT(objects_shown(read("a.gltf", text, {.objects = {"Crate_LOD1", "UCX_*"}})),
              ElementsAre("Crate_LOD1", "UCX_Crate_01"));
  EXPECT_EQ(objects_shown(read("a.gltf", text, {.helpers = true})).size(), 16);
  EXPECT_THAT(objects_shown(read("a.gltf", squares_named({"UCX_alone"}))),
              ElementsAre("UCX_alone"));
}

TEST_F(Reading, NodeWithNoNameIsAHelperByItsMeshOrItsParent) {
  const std::string packed_file = square_with(
      R"("nodes":[{"name":"Crate","children":[1]},{"mesh":0},{"name":"UCX_Crate","children":[3]},
      {"mesh":0},{"name":"Crate_LOD1","children":[5]},{"mesh":0}])");
  EXPECT_THAT(objects_shown(read("a.gltf", packed_file)), ElementsAre("nodes[1]"));
  EXPECT_THAT(objects_shown(read("a.gltf", packed_file, {.objects = {"UCX_*"}})),
              ElementsAre("nodes[3]"));

  std::string text = square_with(R"("nodes":[{"name":"Crate","mesh":0},{"mesh":0}])");
  text.insert(text.find(R"("primitives")"), R"("name":"UBX_Crate",)");
  EXPECT_THAT(objects_shown(read("b.gltf", text)), ElementsAre("Crate"));
}

TEST_F(Reading, GltfKeyThatLacksItsNumbersIsNamed) {
  const auto warned = [&](std::string_view node, std::string_view material) {
    warnings.clear();
    read("a.gltf", square_with(fmt::format(R"("nodes":[{{"mesh":0}},{{{}}}],"materials":[{{{}}}])",
                                           node, material),
                               R"("mode":5,"material":0)"));
    return warnings;
  };
  const auto names = [](const char* key) {
    return ElementsAre(AllOf(HasSubstr("numbers are missing"), HasSubstr(key)));
  };
  EXPECT_THAT(warned(R"("scale":[null,1,1])", ""), names("nodes[1].scale"));
  EXPECT_THAT(warned(R"("scale":2)", ""), names("nodes[1].scale"));
  EXPECT_THAT(warned(R"("rotation":[0,90,0])", ""), names("nodes[1].rotation"));
  EXPECT_THAT(warned(R"("mesh":"0")", ""), names("nodes[1].mesh"));
  EXPECT_THAT(warned("", R"("pbrMetallicRoughness":{"baseColorFactor":[1,"n/a",1,1]})"),
              names("materials[0].pbrMetallicRoughness.baseColorFactor"));
  EXPECT_THAT(warned(R"("skin":null,"matrix":[],"extras":{"scale":"large"})",
                     R"("extensions":{"KHR_materials_specular":{"specularFactor":0.5}})"),
              IsEmpty());
}

TEST_F(Reading, HelpersTakeTheirChildrenWithThem) {
  const std::string text = square_with(
      R"("nodes":[{"name":"fine","mesh":0,"extensions":{"MSFT_lod":{"ids":[1]}}},{"name":"coarse","mesh":0},
      {"children":[3],"extensions":{"KHR_node_visibility":{"visible":false}}},{"name":"unseen","mesh":0},
      {"name":"notes-noimp","children":[5]},{"name":"note","mesh":0}])");
  EXPECT_THAT(objects_shown(read("a.gltf", text)), ElementsAre("fine"));
  EXPECT_THAT(objects_shown(read("a.gltf", text, {.objects = {"coarse"}})), ElementsAre("coarse"));
}

}  // namespace
}  // namespace shatter::testing
