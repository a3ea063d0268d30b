// Each file in cases/ is a small model with one feature, which its bake must keep.

#include <gmock/gmock.h>

#include <set>

#include "base/json.h"
#include "base/text.h"
#include "end_to_end/program.h"
#include "geometry/box.h"
#include "geometry/shading.h"
#include "image/decode.h"
#include "read/read_mesh.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string case_path(const std::string& name) {
  return name.starts_with('/') ? name : source_path("tests/looks/cases/" + name);
}

class Looks : public ::testing::Test {
 protected:
  /// Bakes a case, and reads its GLB into `gltf` and `mesh`.
  void bake(const std::string& name, const Arguments& more = {}) {
    Arguments words{"bake", case_path(name), "--emit", "glb", "--frames",
                    "2",    "--name",        "a",      "-o",  "."};
    words.insert(words.end(), more.begin(), more.end());
    if (std::ranges::count(more, "--shards") == 0) words.insert(words.end(), {"--shards", "4"});
    report_of(words, folder.path());
    manifest = read_json(folder.path("a.json"));
    const std::string bytes = read_bytes(folder.path("a.glb"));
    std::uint32_t length = 0;
    bytes.copy(reinterpret_cast<char*>(&length), 4, 12);
    gltf = parse_json(bytes.substr(20, length), "a.glb");
    mesh = read(folder.path("a.glb"));
  }

  static Mesh read(const std::string& path) {
    InputFiles files;
    Warnings warnings;
    return read_mesh(files, path, {}, warnings).mesh;
  }

  /// A value of the first material, such as "normalTexture/scale"; null if there is none.
  [[nodiscard]] Value said(std::string_view path) const {
    const Value* value = &gltf.at("materials").at(std::size_t{0});
    while (value != nullptr && !path.empty()) value = value->find(take_until(path, '/'));
    return value != nullptr ? *value : Value();
  }

  [[nodiscard]] std::vector<std::size_t> outer_corners() const {
    std::vector<std::size_t> corners;
    for (std::size_t c = 0; c < 3 * mesh.surface.triangles.size(); ++c) {
      if (!mesh.materials[mesh.material(c / 3)].is_interior) corners.push_back(c);
    }
    return corners;
  }

  [[nodiscard]] Vec3 position(std::size_t corner) const {
    return mesh.surface.corners(corner / 3)[corner % 3];
  }

  /// Where the first material reads one of its maps.
  [[nodiscard]] Box uv_range(TextureImage Material::*member) const {
    const TextureImage& map = mesh.materials[0].*member;
    Box box;
    for (const std::size_t corner : outer_corners()) {
      const Vec2 uv = map.transform(to_double(mesh.uv_set(map.uv_set)[corner]));
      box.add(Vec3{uv.x, uv.y});
    }
    return box;
  }

  [[nodiscard]] Image image(TextureImage Material::*member) const {
    return decode_image((mesh.materials[0].*member).bytes).value_or(Image());
  }

  ScratchFolder folder;
  Value manifest, gltf;
  Mesh mesh;
};

TEST_F(Looks, VolumesAreThoseThatAViewerShows) {
  const std::vector<std::pair<std::string, double>> cases{
      {"gltfpack_default.glb", 1},       {"gltfpack_meshopt.glb", 1},
      {"quantized_positions.gltf", 1},   {"gpu_instancing.gltf", 3},
      {"hidden_node.gltf", 1},           {"morph_default_weight.gltf", 3},
      {"skin_same_joint_names.gltf", 2}, {"shape_key_on.fbx", 3},
      {"ucx_collision.fbx", 1}};
  for (const auto& [name, volume] : cases) {
    bake(name);
    EXPECT_NEAR(manifest.at("volume").number(), volume, 1e-3) << name;
  }
  bake("skin_joint_named_as_mesh.gltf");
  EXPECT_NEAR(bounds_of(mesh.surface.positions).min.y, 3, 1e-6);
  EXPECT_NEAR(bounds_of(mesh.surface.positions).max.y, 4, 1e-6);
}

TEST_F(Looks, MaterialsSayWhatTheirSourcesMean) {
  const std::vector<std::array<std::string, 3>> cases{
      {"alpha_mask.gltf", "alphaMode", R"("MASK")"},
      {"alpha_mask.gltf", "alphaCutoff", "0.3"},
      {"alpha_mask.gltf", "doubleSided", "true"},
      {"alpha_blend_texture.gltf", "alphaMode", R"("BLEND")"},
      {"mtl_cutout.obj", "alphaMode", R"("BLEND")"},
      {"glass_transmission.gltf", "extensions/KHR_materials_transmission/transmissionFactor", "1"},
      {"glass_transmission.gltf", "extensions/KHR_materials_emissive_strength/emissiveStrength",
       "5"},
      {"unlit.gltf", "extensions/KHR_materials_unlit", "{}"},
      {"spec_gloss.gltf", "pbrMetallicRoughness/metallicFactor", "0"},
      {"spec_gloss.gltf", "pbrMetallicRoughness/roughnessFactor", "0.8"},
      {"spec_gloss.gltf", "extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", "0.2"},
      {"occlusion_uv1.gltf", "occlusionTexture/strength", "0.5"},
      {"occlusion_uv1.gltf", "occlusionTexture/texCoord", "3"},
      {"occlusion_uv1.gltf", "normalTexture/scale", "0.1"},
      {"blender_emission_map.obj", "emissiveFactor", "[1, 1, 1]"},
      {"blender_emission_map.fbx", "emissiveFactor", "[1, 1, 1]"},
      {"blender_metal.fbx", "pbrMetallicRoughness/metallicFactor", "1"},
      {"mtl_black_kd.obj", "pbrMetallicRoughness/baseColorFactor", "[1, 1, 1, 1]"}};
  for (const auto& [name, path, wanted] : cases) {
    bake(name);
    EXPECT_EQ(trimmed(to_json(said(path))), wanted) << name << " " << path;
  }
}

TEST_F(Looks, SamplerIsKept) {
  bake("sampler_nearest.gltf");
  EXPECT_EQ(to_json(gltf.at("samplers")),
            R"([{"magFilter": 9728, "minFilter": 9728, "wrapS": 33071, "wrapT": 33648}])"
            "\n");
}

TEST_F(Looks, ColorMapsLieAsInTheSource) {
  const std::vector<std::tuple<std::string, double, double>> cases{
      {"texture_transform.gltf", 0.5, 4.5},
      {"mtl_tiling.obj", 0.5, 4.5},
      {"mtl_short_option.obj", 0, 4},
      {"uv_ushort.gltf", 0, 1},
      {"gltfpack_default.glb", 0, 1},
      {"webp.gltf", 0, 1},
      {"mtl_black_kd.obj", 0, 1}};
  for (const auto& [name, low, high] : cases) {
    bake(name);
    EXPECT_NEAR(uv_range(&Material::color_map).min.x, low, 1e-3) << name;
    EXPECT_NEAR(uv_range(&Material::color_map).max.x, high, 1e-3) << name;
    EXPECT_EQ(image(&Material::color_map).width, 2) << name;
  }
}

TEST_F(Looks, OcclusionKeepsItsOwnUvs) {
  const Mesh source = read(case_path("occlusion_uv1.gltf"));
  bake("occlusion_uv1.gltf");
  Box wanted;
  for (const Vec2f uv : source.more_uvs.at(0)) wanted.add(Vec3{uv.x, uv.y});
  EXPECT_LT(distance(uv_range(&Material::occlusion_map).min, wanted.min), 1e-6);
  EXPECT_LT(distance(uv_range(&Material::occlusion_map).max, wanted.max), 1e-6);
  EXPECT_NE(source.more_uvs[0], source.uvs);
}

TEST_F(Looks, BlendersTiledMaterialKeepsEveryMap) {
  for (const std::string name : {"blender_tiled_pbr.obj", "blender_tiled_pbr.fbx"}) {
    bake(name);
    const Material& material = mesh.materials[0];
    EXPECT_EQ(material.color_map.transform.scale, (Vec2{4, 4})) << name;
    EXPECT_EQ(material.alpha(), AlphaMode::blend);
    EXPECT_EQ(material.metallic * material.roughness, 1);
    EXPECT_THAT(image(&Material::metallic_roughness_map).rgba,
                ::testing::ElementsAre(255, 128, 128, 255, 255, 148, 148, 255, 255, 128, 128, 255,
                                       255, 148, 148, 255));
    EXPECT_THAT(image(&Material::normal_map).rgba, ::testing::ElementsAre(160, 128, 250, 255));
  }
}

TEST_F(Looks, HeightsAreNotTakenForNormals) {
  bake("mtl_height_bump.obj");
  EXPECT_GT(image(&Material::normal_map).rgba.at(2), 250);
}

TEST_F(Looks, IntegerNormalsAndColorsAreFractions) {
  bake("quantized_normals.gltf");
  for (const std::size_t c : outer_corners()) {
    EXPECT_LT(distance(to_double(mesh.normals[c]), normalized(mesh.surface.area_vector(c / 3))),
              1e-3);
  }
  for (const std::string name : {"color_vec3_blend.gltf", "color_ubyte3.gltf"}) {
    bake(name);
    ASSERT_FALSE(mesh.colors.empty());
    for (const Color& color : mesh.colors) EXPECT_EQ(color.a, 1) << name;
  }
}

TEST_F(Looks, GltfWithNoNormalsIsFlat) {
  bake("no_normals_flat.gltf");
  for (const std::size_t c : outer_corners()) {
    EXPECT_LT(distance(to_double(mesh.normals[c]), normalized(mesh.surface.area_vector(c / 3))),
              1e-2);
  }
}

TEST_F(Looks, MirroredUvsKeepTheirTangentsOnEachSideOfTheSeam) {
  bake("mirrored_uv_tangents.gltf");
  std::set<float> signs;
  for (const std::size_t c : outer_corners()) {
    const std::size_t t = c / 3;
    const auto uv = [&](std::size_t k) { return to_double(mesh.uvs[3 * t + k]); };
    const auto own = triangle_tangent(mesh.surface.corners(t), {uv(0), uv(1), uv(2)});
    if (!own) continue;
    EXPECT_GT(dot(to_double(mesh.tangents[c].direction), to_double(own->direction)), 0.99);
    EXPECT_EQ(mesh.tangents[c].sign, mesh.tangents[3 * t].sign);
    signs.insert(mesh.tangents[c].sign);
  }
  EXPECT_EQ(signs.size(), 2);
}

TEST_F(Looks, TangentsAgreeAcrossCracks) {
  bake("ball.obj", {"--shards", "40"});
  std::map<std::array<long, 5>, Vec3> seen;
  int shared = 0;
  for (const std::size_t c : outer_corners()) {
    const Vec3 at = position(c) * 1e5;
    const Vec3 tangent = to_double(mesh.tangents[c].direction);
    const auto [first, is_new] =
        seen.try_emplace({std::lround(at.x), std::lround(at.y), std::lround(at.z),
                          std::lround(mesh.uvs[c].x * 1e3), std::lround(mesh.uvs[c].y * 1e3)},
                         tangent);
    shared += is_new ? 0 : 1;
    EXPECT_GT(dot(first->second, tangent), std::cos(radians(1)));
  }
  EXPECT_GT(shared, 1000);
}

// Through the program, since which copy of tinygltf it calls depends on how it was linked.
TEST_F(Looks, DracoIsRead) {
  const Value report = report_of(
      {"sample", "/usr/share/assimp/models/glTF2/draco/2CylinderEngine.gltf", "--count", "10"});
  EXPECT_EQ(report.at("count").integer(), 10);
}

TEST_F(Looks, Ktx2IsPassedOnAndPreviewsWarnOfIt) {
  const std::string ktx2 = "\xabKTX 20\xbb\r\n\x1a\n and its levels";
  folder.write("map.ktx2", ktx2);
  Value source = read_json(case_path("unlit.gltf"));
  source["images"] = parse_json(R"([{"uri": "map.ktx2"}])", "");
  source["textures"] = parse_json(R"([{"extensions": {"KHR_texture_basisu": {"source": 0}}}])", "");
  bake(folder.write("packed.gltf", to_json(source)), {"--set", "output.emit=glb,sheet"});
  EXPECT_EQ(gltf.at("textures"), source.at("textures"));
  EXPECT_EQ(gltf.at("extensionsRequired"), Value::list({"KHR_texture_basisu"}));
  EXPECT_EQ(mesh.materials[0].color_map.bytes.view(), ktx2);
  EXPECT_THAT(to_json(manifest.at("warnings")), HasSubstr("previews cannot draw"));
}

TEST_F(Looks, UnknownRequiredExtensionIsRefusedByName) {
  const Finished done = run_shatter({"bake", case_path("unknown_required_extension.gltf")});
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_THAT(done.err, HasSubstr("ACME_made_up"));
}

TEST_F(Looks, CollisionHullIsLeftOutUnlessAskedFor) {
  bake("ucx_collision.fbx");
  EXPECT_FALSE(mesh.materials[0].color_map.bytes.empty());
  EXPECT_THAT(to_json(manifest.at("warnings")),
              AllOf(HasSubstr("UCX_Crate_00"), HasSubstr("--helpers")));
  bake("ucx_collision.fbx", {"--helpers"});
  EXPECT_GT(manifest.at("volume").number(), 1.01);
  EXPECT_THAT(to_json(manifest.at("warnings")), HasSubstr(R"(Crate\", which repair buried)"));
}

TEST_F(Looks, CracksBehindClearMaterialsHideUnlessToldNotTo) {
  for (const std::string name : {"glass_transmission.gltf", "alpha_mask.gltf"}) {
    bake(name);
    EXPECT_TRUE(manifest.at("hides_faces").boolean()) << name;
  }
  bake("glass_transmission.gltf", {"--set", "output.hide_cracks=false"});
  EXPECT_FALSE(manifest.at("hides_faces").boolean());
  bake("unlit.gltf");
  EXPECT_FALSE(manifest.at("hides_faces").boolean());
}

TEST_F(Looks, FracturesObjReadsBackWithItsMaps) {
  report_of(
      {"fracture", case_path("blender_tiled_pbr.fbx"), "--shards", "2", "--name", "a", "-o", "."},
      folder.path());
  mesh = read(folder.path("a.shards.obj"));
  EXPECT_EQ(mesh.materials[0].color_map.transform.scale, (Vec2{4, 4}));
  EXPECT_EQ(image(&Material::color_map).rgba.at(7), 0);
  EXPECT_EQ(image(&Material::metallic_roughness_map).rgba.at(5), 148);
  EXPECT_EQ(image(&Material::normal_map).rgba.at(0), 160);

  const Value report =
      report_of({"fracture", case_path("glass_transmission.gltf"), "--shards", "2"});
  EXPECT_THAT(to_json(report.at("warnings")), HasSubstr("KHR_materials_transmission"));
}

TEST_F(Looks, DrawingsCutWhereABrowserShowsLines) {
  const std::vector<std::pair<std::string, std::vector<double>>> cases{
      {"style_transform", {0.25, 0.75}},
      {"transform_origin", {0.25, 0.75}},
      {"nested_xmin", {0.25, 0.75}},
      {"symbol_size", {0.25, 0.75}},
      {"switch", {0.25, 0.75}},
      {"opacity0", {0.25, 0.75}},
      {"invisible", {0.25, 0.75}},
      {"rect_rx0", {0.36, 0.64}},
      {"inherited_stroke_frame", {0.04, 0.25, 0.71}}};
  for (const auto& [name, wanted] : cases) {
    report_of({"fracture", case_path("svg.toml"), "--set",
               "fracture.0.drawing=" + case_path("svg_" + name + ".svg"), "-o", "."},
              folder.path());
    std::vector<double> volumes;
    manifest = read_json(folder.path("svg.shards.json"));
    for (const Value& shard : manifest.at("shards").items())
      volumes.push_back(shard.at("volume").number());
    std::ranges::sort(volumes);
    EXPECT_THAT(volumes, ::testing::Pointwise(::testing::DoubleNear(1e-3), wanted)) << name;
  }
}

TEST_F(Looks, SkinnedShardsGiveTheSameBytesEveryTime) {
  std::set<std::map<std::string, std::string>> results;
  for (int run = 0; run < 50; ++run) {
    const Value report =
        report_of({"fracture", case_path("touching_shards.glb"), "--pattern", "islands", "-o", "."},
                  folder.path());
    ASSERT_EQ(report.at("shard_count").integer(), 12);
    results.insert(contents_of(folder.path()));
  }
  EXPECT_EQ(results.size(), 1);
}

TEST_F(Looks, ValgrindFindsNoFaultInReadingAnyFormat) {
  const std::vector<std::string> paths{case_path("touching_shards.glb"),
                                       case_path("gltfpack_meshopt.glb"),
                                       case_path("webp.gltf"),
                                       case_path("blender_tiled_pbr.fbx"),
                                       case_path("blender_tiled_pbr.obj"),
                                       source_path("tests/fuzz/seeds/stl/binary.stl"),
                                       source_path("tests/fuzz/seeds/ply/binary.ply"),
                                       source_path("tests/fuzz/seeds/off/attributes.off"),
                                       source_path("tests/fuzz/seeds/vox/scene.vox")};
  if (std::getenv("SHATTER_TEST_VALGRIND") == nullptr) GTEST_SKIP() << "set SHATTER_TEST_VALGRIND";
  for (const std::string& path : paths) {
    const Finished done =
        run({"valgrind", "-q", "--error-exitcode=9", shatter_program(), "fracture", path,
             "--shards", "3", "--emit", "glb", "--threads", "1"});
    EXPECT_EQ(done.exit_code, 0) << path << "\n" << done.err;
  }
}

}  // namespace
}  // namespace shatter::testing
