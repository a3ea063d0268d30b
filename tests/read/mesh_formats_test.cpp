// STL, PLY, OFF, glTF, FBX and MagicaVoxel.

#include <fmt/core.h>

#include <filesystem>

#include "base/paths.h"
#include "read/mesh/voxels.h"
#include "reading.h"
#include "repair/repair.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A tetrahedron with legs of 1, 2 and 3: volume 1, centroid (0.25, 0.5, 0.75).
constexpr std::array<std::array<float, 3>, 4> tetra_corners = {
    {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
constexpr std::array<std::array<int, 3>, 4> tetra_faces = {
    {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
const std::string tetra_rows = "0 0 0\n1 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";

std::string tetra_corner(int corner, bool big = false) {
  const auto& [x, y, z] = tetra_corners[corner];
  return packed({x, y, z}, big);
}

std::string binary_stl(std::uint32_t promised = 4) {
  std::string bytes = fmt::format("{:<80}", "solid but binary") + packed({promised});
  for (const auto& [a, b, c] : tetra_faces) {
    bytes += std::string(12, 0) + tetra_corner(a) + tetra_corner(b) + tetra_corner(c) +
             std::string(2, 0);
  }
  return bytes;
}

std::string text_stl() {
  std::string text = "solid a facet\n";
  for (const auto& face : tetra_faces) {
    text += "facet normal 0 0 0\nouter loop\n";
    for (const int corner : face) {
      const auto& [x, y, z] = tetra_corners[corner];
      text += fmt::format("VERTEX {:e} {:e} {:e}\n", x, y, z);
    }
    text += "endloop\nendfacet\n";
  }
  return text + "endsolid\n";
}

std::string ply_head(std::string_view format, std::string_view vertices = "4") {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
      "property float z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n",
      format, vertices);
}

std::string binary_ply(bool big) {
  std::string bytes = ply_head(big ? "binary_big_endian" : "binary_little_endian");
  for (int corner = 0; corner < 4; ++corner) bytes += tetra_corner(corner, big);
  for (const auto& [a, b, c] : tetra_faces) bytes += "\3" + packed({a, b, c}, big);
  return bytes;
}

TEST_F(Reading, SimpleFormatsGiveTheSameSolid) {
  const std::vector<std::array<std::string, 2>> cases = {
      {"a.stl", binary_stl()},
      {"uncounted.stl", binary_stl(0)},
      {"text.stl", text_stl()},
      {"commas.stl", replaced(text_stl(), ".", ",")},
      {"a.ply", ply_head("ascii") + tetra_rows},
      {"crlf.ply", "\xef\xbb\xbf" + replaced(ply_head("ascii") + tetra_rows, "\n", "\r\n")},
      {"little.ply", binary_ply(false)},
      {"misnamed.obj", binary_ply(true)},
      {"a.off", "OFF\n# note\n4 4 0\n" + tetra_rows},
      {"no_extension", "OFF4 4 0\n" + tetra_rows},
  };
  for (const auto& [name, bytes] : cases) {
    SCOPED_TRACE(name);
    const MeshFile file = read(name, bytes);
    EXPECT_FALSE(file.triangulated);
    EXPECT_NEAR(volume_of(file.mesh.surface), 1, 1e-12);
    expect_near(mass_properties(file.mesh.surface).centre, {0.25, 0.5, 0.75});
  }
}

TEST_F(Reading, AnStlThatStopsBetweenFacetsIsRefusedUnlessItIsClosed) {
  const std::string whole = text_stl();
  const std::string three = whole.substr(0, whole.rfind("facet normal"));
  EXPECT_THAT(refusal("a.stl", three), HasSubstr("cut short"));
  EXPECT_EQ(read("b.stl", three + "end solid\n").mesh.surface.triangles.size(), 3);
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(read("c.stl", whole.substr(0, whole.rfind("endsolid"))).mesh.surface.triangles.size(),
            4);
  EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("no endsolid")));
}

TEST_F(Reading, CountsThatAFileCannotHoldAreRefusedBeforeAnyIsRead) {
  EXPECT_THAT(refusal("a.stl", binary_stl(4'000'000'000)), HasSubstr("promises 4000000000"));
  EXPECT_THAT(refusal("a.ply", ply_head("ascii", "9000000000") + tetra_rows),
              HasSubstr("9000000000"));
  EXPECT_THAT(refusal("a.off", "OFF\n4 9000000000 0\n" + tetra_rows), HasSubstr("9000000000"));
  EXPECT_THAT(refusal("b.ply", binary_ply(true).substr(0, binary_ply(true).size() - 5)),
              HasSubstr("cut short"));
  EXPECT_THAT(refusal("b.stl", text_stl().substr(0, text_stl().rfind("VERTEX"))),
              HasSubstr("cut short"));
  EXPECT_THAT(refusal("flat.ply", replaced(ply_head("ascii"), " z\n", " height\n") + tetra_rows),
              HasSubstr("x, y and z"));
  EXPECT_THAT(refusal("c.ply", ply_head("ascii") + replaced(tetra_rows, "3 1 2 3", "3 1 2 4")),
              HasSubstr("line 17: a face uses vertex 4"));
}

TEST_F(Reading, PlyKeepsColoursAndFaceUvs) {
  const Mesh mesh =
      read("a.ply",
           "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
           "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
           "element face 1\nproperty list uchar int vertex_index\n"
           "property list uchar float texcoord\nend_header\n"
           "0 0 0 255 0 0\n1 0 0 0 255 0\n0 1 0 0 0 255\n3 1 2 0 6 0 0 0.5 0.25 1 1\n")
          .mesh;
  EXPECT_EQ(mesh.colors[0], (Color{0, 1, 0, 1}));
  EXPECT_EQ(mesh.uvs[1], (Vec2f{0.5, 0.25}));
}

/// A glTF file whose nodes may use the tetrahedron, which is in "my data.bin".
std::string gltf_with(std::string_view nodes, std::string_view more_attributes = "",
                      std::string_view more = "") {
  return fmt::format(
      R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{}],{}
      "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0{}}},"indices":1,"material":0}}]}}],
      "materials":[{{"name":"clay","pbrMetallicRoughness":{{"baseColorFactor":[0.5,0.25,1,1],
        "metallicFactor":0.25,"baseColorTexture":{{"index":0}}}}}}],
      "textures":[{{"source":0}}],"images":[{{"uri":"old%20wall.png"}}],
      "buffers":[{{"uri":"my%20data.bin","byteLength":304}}],
      "bufferViews":[{{"buffer":0,"byteLength":304}}],
      "accessors":[{{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}},
        {{"bufferView":0,"byteOffset":48,"componentType":5125,"count":12,"type":"SCALAR"}},
        {{"bufferView":0,"byteOffset":96,"componentType":5121,"count":4,"type":"VEC4"}},
        {{"bufferView":0,"byteOffset":112,"componentType":5126,"count":4,"type":"VEC4"}},
        {{"bufferView":0,"byteOffset":176,"componentType":5126,"count":2,"type":"MAT4"}}]}})",
      nodes, more, more_attributes);
}

std::string gltf_buffer() {
  std::string bytes;
  for (int corner = 0; corner < 4; ++corner) bytes += tetra_corner(corner);
  for (const auto& [a, b, c] : tetra_faces) bytes += packed({a, b, c});
  for (int corner = 0; corner < 4; ++corner) bytes += packed<std::uint8_t>({1, 0, 0, 0});
  for (int corner = 0; corner < 4; ++corner) bytes += packed<float>({1, 0, 0, 0});
  for (int i = 0; i < 32; ++i) bytes += packed({i % 16 % 5 == 0 ? 1.0F : 0.0F});
  return bytes;
}

TEST_F(Reading, GltfNodesMayMirrorAndAreChosenWithTheirChildren) {
  const std::string text = gltf_with(
      R"({"name":"root","translation":[0,10,0],"children":[1,3]},{"name":"left","scale":[-2,1,1],"children":[2]},
         {"name":"mirrored","mesh":0},{"name":"plain","mesh":0})");
  EXPECT_THAT(refusal("a.gltf", text), HasSubstr("\"my data.bin\", which is missing"));
  folder.write("my data.bin", gltf_buffer());
  folder.write("old wall.png", "picture");
  EXPECT_THAT(read("a.gltf", text).mesh.objects, ElementsAre("mirrored", "plain"));

  const Mesh mesh = read("a.gltf", text, {.objects = {"left"}}).mesh;
  EXPECT_NEAR(volume_of(mesh.surface), 2, 1e-6);
  expect_near(mass_properties(mesh.surface).centre, {-0.5, 10.5, 0.75});
  const Material& material = mesh.materials[mesh.material(0)];
  EXPECT_EQ(material.color, (Color{0.5, 0.25, 1, 1}));
  EXPECT_EQ(material.metallic, 0.25);
  EXPECT_EQ(material.color_map.bytes.view(), "picture");
  EXPECT_EQ(std::ranges::count_if(files.records(), &InputRecord::found), 3);
}

TEST_F(Reading, GltfSkinPlacesItsMeshAndKeepsItsWeights) {
  folder.write("my data.bin", gltf_buffer());
  const std::string text = gltf_with(
      R"({"name":"root","children":[1,2,3]},{"name":"hip"},{"name":"knee","translation":[5,0,0]},
         {"name":"body","mesh":0,"skin":0,"translation":[0,0,99]})",
      R"(,"JOINTS_0":2,"WEIGHTS_0":3)", R"("skins":[{"joints":[1,2],"inverseBindMatrices":4}],)");
  const Mesh unbound = read("b.gltf", replaced(text, R"(,"inverseBindMatrices":4)", "")).mesh;
  expect_near(mass_properties(unbound.surface).centre, {5.25, 0.5, 0.75});
  const Mesh mesh = read("a.gltf", text).mesh;
  ASSERT_EQ(mesh.skin.size(), 4);
  EXPECT_EQ(mesh.skin[3].joints[0], 1);
  EXPECT_EQ(mesh.skin[3].weights[0], 1);
  expect_near(mass_properties(mesh.surface).centre, {5.25, 0.5, 0.75});
}

TEST_F(Reading, FbxComesInMetresWithYUp) {
  const Mesh mesh = read("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",10
  }
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *12 {
      a: 0,0,0,10,0,0,0,20,0,0,0,30
    }
    PolygonVertexIndex: *12 {
      a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
    }
  }
  Model: 2, "Model::spike", "Mesh" {
    Version: 232
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)")
                        .mesh;
  EXPECT_THAT(mesh.objects, ElementsAre("spike"));
  EXPECT_NEAR(volume_of(mesh.surface), 1, 1e-6);
  expect_near(mass_properties(mesh.surface).centre, {0.25, 0.75, -0.5});
}

std::string vox_chunk(std::string_view kind, const std::string& body) {
  return std::string(kind) + packed<std::uint32_t>({count_of(body), 0}) + body;
}

std::string vox_file(const std::string& chunks) {
  return "VOX " + packed({150}) + "MAIN" + packed<std::uint32_t>({0, count_of(chunks)}) + chunks;
}

std::string vox_pairs(std::initializer_list<std::string> words) {
  std::string bytes = packed({count_of(words) / 2});
  for (const std::string& word : words) bytes += packed({count_of(word)}) + word;
  return bytes;
}

std::string vox_transform(int id, int child, const std::string& attributes,
                          const std::string& frame) {
  return vox_chunk("nTRN", packed({id}) + attributes + packed({child, -1, -1, 1}) + frame);
}

// In a box of 3 x 1 x 2: a white voxel at its origin, and a blue one at the far corner.
const std::string vox_model =
    vox_chunk("SIZE", packed({3, 1, 2})) +
    vox_chunk("XYZI", packed({2}) + packed<std::uint8_t>({0, 0, 0, 1, 2, 0, 1, 236}));

TEST_F(Reading, VoxelsBecomeAClosedSurfaceWithYUpAndTheDefaultPalette) {
  const std::string bytes = vox_file(vox_chunk("NOTE", "skipped") + vox_model);
  const Voxels voxels = parse_vox(bytes, "a");
  ASSERT_EQ(voxels.cells.size(), 2);
  EXPECT_THAT(voxels.cells[0].at, ElementsAre(-1, -1, -1));
  EXPECT_THAT(voxels.cells[1].at, ElementsAre(1, 0, -1));
  EXPECT_EQ(voxels.palette[1], Color{});
  EXPECT_NEAR(voxels.palette[236].b, 0.855, 1e-3);  // 0xEE in sRGB.
  EXPECT_EQ(voxels.palette[236].r, 0);

  const Surface surface = read("a.vox", bytes).mesh.surface;
  EXPECT_TRUE(is_closed(surface));
  EXPECT_NEAR(volume_of(surface), 2, 1e-12);
}

TEST(Voxels, ObjectsThatTouchHaveFacesBetweenThemOnlyOnRequest) {
  const Voxels pair{{{{0, 0, 0}, 1, 0}, {{1, 0, 0}, 1, 1}}, {}, {"left", "right"}};
  EXPECT_NEAR(area_of(voxel_surface(pair).surface), 10, 1e-12);
  EXPECT_NEAR(area_of(voxel_surface(pair, true).surface), 12, 1e-12);
}

TEST_F(Reading, VoxSceneGraphMovesMirrorsAndHides) {
  const std::string shape = vox_chunk("nSHP", packed({4, 0, 1, 0, 0}));
  const Voxels voxels = parse_vox(
      vox_file(vox_model + vox_transform(0, 1, vox_pairs({}), vox_pairs({"_t", "10 0 0"})) +
               vox_chunk("nGRP", packed({1, 0, 2, 2, 3})) +
               vox_transform(2, 4, vox_pairs({"_name", "shown"}),
                             vox_pairs({"_t", "0 0 5", "_r", "20"})) +
               vox_transform(3, 4, vox_pairs({"_hidden", "1"}), vox_pairs({})) + shape),
      "a");
  EXPECT_THAT(voxels.objects, ElementsAre("shown"));
  ASSERT_EQ(voxels.cells.size(), 2);
  EXPECT_THAT(voxels.cells[0].at, ElementsAre(8, 5, -1));
  EXPECT_THAT(voxels.cells[1].at, ElementsAre(10, 4, -1));

  EXPECT_THAT(
      refusal("loop.vox", vox_file(vox_model + vox_transform(0, 0, vox_pairs({}), vox_pairs({})))),
      HasSubstr("holds itself"));
  EXPECT_THAT(refusal("huge.vox", vox_file(vox_chunk("XYZI", packed({2'000'000'000})))),
              HasSubstr("cut short"));
}

TEST(OtherPeoplesModels, BecomeSolidsOrAreRefusedAsInput) {
  const std::filesystem::path models = "/usr/share/assimp/models";
  if (!std::filesystem::exists(models)) GTEST_SKIP() << "needs the package assimp-testmodels";
  // Files with no faces, files that are broken on purpose or by a checkout, and binary glTF 1.0.
  const std::string unusable =
      "no faces|invalid|wrongTypes|SchemaFailures|MissingBin|RecursiveNodes|NoScene|Infinites|"
      "texcoord_crash|number_formats|techniqueWebGL|transparentTest|glTF 1.0";
  int solids = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(models)) {
    const std::string path = entry.path().string();
    // The engine and the house take seconds.
    if (!has_mesh_extension(path) || stem_of(path) == "2CylinderEngine" ||
        stem_of(path) == "regr01")
      continue;
    SCOPED_TRACE(path);
    InputFiles files;
    Warnings warnings;
    RepairReport report;
    try {
      const Surface solid =
          repair(read_mesh(files, path, {}, warnings).mesh, {}, report).mesh.surface;
      EXPECT_TRUE(is_closed(solid));
      EXPECT_GT(volume_of(solid), 0);
      ++solids;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::input);
      EXPECT_THAT(error.what(), ::testing::ContainsRegex(unusable));
    }
  }
  EXPECT_GT(solids, 0);
}

}  // namespace
}  // namespace shatter::testing
