// Text as it is really saved: encodings, numbers, OBJ, MTL and sites.

#include "base/numbers.h"
#include "read/read_sites.h"
#include "reading.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// An L-shaped prism. A fan from the first corner of either end would leave the outline.
const std::string prism_vertices =
    "v 3.0 0 0\nv 3.0 1 0\nv 1 1 0\nv 1 2.5 0\nv 0 2.5 0\nv 0 0 0\n"
    "v 3.0 0 1.5\nv 3.0 1 1.5\nv 1 1 1.5\nv 1 2.5 1.5\nv 0 2.5 1.5\nv 0 0 1.5\n";
const std::string prism_faces =
    "f 1 6 5 4 3 2\nf 7 8 9 10 11 12\nf 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\nf 4 5 11 10\n"
    "f 5 6 12 11\nf 6 1 7 12\n";
const std::string prism = prism_vertices + prism_faces;

std::string as_utf16(std::string_view ascii, bool big) {
  std::string wide;
  for (const char c : ascii) wide += big ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

TEST(Text, DecodesEveryEncodingToUtf8) {
  EXPECT_EQ(decode_text("W\xfcrfel \x80"), "Würfel €");
  EXPECT_EQ(decode_text("\xef\xbb\xbf花瓶\r\nb\rc\r\r\n\x1a"), "花瓶\nb\nc\n");
  EXPECT_EQ(decode_text("\xff\xfe" + packed<std::uint16_t>({0xe4, 0xd83d, 0xde00})), "ä😀");
  EXPECT_EQ(decode_text(packed<std::uint32_t>({0xfeff, 'a', 0x82b1}, true)), "a花");
  EXPECT_EQ(decode_text("1\u00a02"), "1 2");
}

TEST(Text, ParsesNumbersInAnySpellingButNeverNan) {
  for (const char* word : {"-1.5", "-1,5", "\u22121.5", "-15E-1", "-0.15D+01", "-01.50"}) {
    EXPECT_EQ(parse_number(word), -1.5) << word;
  }
  EXPECT_EQ(parse_number("+.5"), 0.5);
  EXPECT_EQ(parse_number("1e-999"), 0.0);
  for (const char* word :
       {"", "nan", "-inf", "1.#QNAN", "1e999", "1,234.5", "+-1", "1 2", "0x10"}) {
    EXPECT_EQ(parse_number(word), std::nullopt) << word;
  }
}

TEST_F(Reading, ObjGivesTheSameSolidHoweverItIsSpelt) {
  const std::vector<std::string> spellings = {
      prism,
      replaced(prism, "\n", "\r\n"),
      replaced(prism, "\n", "\r"),
      "\xef\xbb\xbf" + prism,
      "\xff\xfe" + as_utf16(prism, false),
      as_utf16(prism, true),
      replaced(prism, " ", "\t "),
      replaced(prism, " 1 ", " 1 \\\n  "),
      "# C:\\models\\\n" + replaced(prism, "\n", " # note 1 2\n"),
      replaced(prism, ".", ","),
      replaced(prism, "2.5", "+25E-1"),
      replaced(prism_vertices, "\n", " 1.0\n") + prism_faces,
      prism_faces + prism_vertices,
      replaced(prism, "f 6 1 7 12", "f -7 -12 -6 -1"),
      replaced(prism, "f 6 1 7 12", "f 6/0/0 1// 7/ 12/-1/"),
      prism + "v 90 90 90\nvn nan nan nan\n",
  };
  for (const std::string& text : spellings) {
    SCOPED_TRACE(text);
    const Surface surface = read("prism.OBJ", text).mesh.surface;
    EXPECT_NEAR(volume_of(surface), 6.75, 1e-12);
    EXPECT_NEAR(area_of(surface), 25.5, 1e-12);
    expect_near(mass_properties(surface).centre, {7.0 / 6, 11.0 / 12, 0.75});
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Reading, RefusalsNameTheCauseAndTheLine) {
  const std::vector<std::array<std::string, 2>> cases = {
      {"", "empty"},
      {prism_vertices, "12 points but no faces"},
      {prism_vertices + "l 1 2\n", "lines but no faces"},
      {prism + "f 1 2 99\n", "line 21: a face uses vertex 99"},
      {prism + "f -1 -2 -99\n", "line 21: a face uses vertex -99"},
      {prism + "\nf 0 1 2\n", "line 22: a face uses vertex 0"},
      {"v nan 0 0\n" + prism, "line 1: \"nan\" is not a finite number"},
      {"v 0 0 1.#QNAN\n" + prism, "line 1: \"1.#QNAN\""},
      {"v 1 2\n" + prism, "line 1: a vertex needs three coordinates"},
      {"v 1e300 0 0\n" + prism, "from the origin"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS"},
      {"\n<!DOCTYPE html>\n<html></html>", "HTML"},
      {"PK\3\4", "archive"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(refusal("bad.obj", text), HasSubstr(cause));
  EXPECT_THAT(refusal("scene.blend", "BLENDER-v300"), HasSubstr("not in a known mesh format"));
}

TEST_F(Reading, ObjFaceMayHaveHundredsOfCorners) {
  std::string text;
  std::string face = "f";
  for (int i = 0; i < 300; ++i) {
    text += fmt::format("v {} {} 0\n", i, i == 0 || i == 299 ? 0 : 1 + i % 2);
    face += fmt::format(" {}", i + 1);
  }
  const MeshFile file = read("comb.obj", text + face);
  EXPECT_TRUE(file.triangulated);
  EXPECT_NEAR(area_of(file.mesh.surface), 149 * 2 + 149 * 1, 1e-9);
}

TEST_F(Reading, MaterialsAreFoundUnderOtherSystemsPaths) {
  folder.write("Materials/red paint.mtl",
               "\xef\xbb\xbfnewmtl Material #25\r\nKd 0,5 0,25 0\r\nd 0,5\r\n"
               "map_kd -s 1 1 1 C:\\work\\textures\\old wall.png\r\nnewmtl grey\r\nKd 0.5\r\n");
  folder.write("Materials/textures/Old Wall.PNG", "picture");
  const Mesh mesh = read("a.obj", "mtllib .\\materials\\red paint.mtl\n" + prism_vertices +
                                      "usemtl Material #25\nf 1 2 3\nusemtl grey # note\nf 1 3 4\n")
                        .mesh;
  ASSERT_EQ(mesh.materials.size(), 2);
  EXPECT_THAT(mesh.material_of, ElementsAre(0, 1));
  EXPECT_EQ(mesh.materials[0].name, "Material #25");
  EXPECT_EQ(mesh.materials[0].color, (Color{0.5, 0.25, 0, 0.5}));
  EXPECT_EQ(mesh.materials[0].color_map.bytes.view(), "picture");
  EXPECT_EQ(mesh.materials[1].color, (Color{0.5, 0.5, 0.5, 1}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Reading, MaterialNumbersMayBeSeparatedByCommas) {
  folder.write("a.mtl", "newmtl red\nKd 0.5, 0.25, 0\n");
  const Mesh mesh = read("a.obj", "mtllib a.mtl\nusemtl red\n" + prism).mesh;
  EXPECT_EQ(mesh.materials[0].color, (Color{0.5, 0.25, 0, 1}));
}

TEST_F(Reading, MissingLibraryIsAWarningAndADependency) {
  EXPECT_EQ(read("a.obj", "mtllib gone.mtl\nusemtl red\n" + prism).mesh.materials[0].name, "red");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("gone.mtl")));
  EXPECT_TRUE(files.records()[0].found());
  EXPECT_EQ(files.records()[1].path, folder.path("gone.mtl"));
  EXPECT_FALSE(files.records()[1].found());
}

TEST_F(Reading, ObjKeepsAttributesAndSmoothsByGroup) {
  const std::string roof = "v 0 1 0 1 0.5 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nvt 0.25 0.75\n";
  const Mesh smooth = read("a.obj", roof + "s 1\nf 1/1 2 3\nf 2 1 4\n").mesh;
  EXPECT_EQ(smooth.uvs[0], (Vec2f{0.25, 0.75}));
  EXPECT_NEAR(smooth.colors[0].g, 0.214, 1e-3);  // Half way in sRGB.
  expect_near(to_double(smooth.normals[0]), {0, 1, 0});
  const Mesh creased = read("b.obj", roof + "s 1\nf 1 2 3\ns 2\nf 2 1 4\n").mesh;
  expect_near(to_double(creased.normals[0]), normalized(Vec3{1, 1, 0}));
  EXPECT_THAT(read("c.obj", roof + "f 1 2 3\n").mesh.normals, IsEmpty());
}

TEST_F(Reading, ChoosesObjectsThenScalesAndTurnsThem) {
  const std::string text =
      prism_vertices + "o door.L\nf 1 2 3\no wall\nf 1 3 4\no door.R\nf 7 8 9\n";
  const Surface doors =
      read("a.obj", text, {.scale = 2, .up = UpAxis::z, .objects = {"door*"}}).mesh.surface;
  ASSERT_EQ(doors.triangles.size(), 2);
  expect_near(doors.corners(1)[1], {6, 3, -2});
  EXPECT_THAT(
      [&] { read("a.obj", text, {.objects = {"roof"}}); },
      ::testing::ThrowsMessage<Error>(HasSubstr("it has \"door.L\", \"wall\", \"door.R\"")));
}

TEST(Sites, AreTheSameFromAnySpreadsheet) {
  for (const char* text : {
           "0.5 -1 2\n3 4.25 5",
           "# seeds\n\n0.5\t-1\t2\n\n3\t4.25\t5 # last\n",
           "x,y,z\n0.5,-1,2\n3, 4.25, 5,\n,,\n",
           "3D sites v2\n2024-05-01 12:30:00 UTC\n01.05.2024\n0.5 -1 2\n3 4.25 5\n",
           "sep=;\nSites for the vase\nX;Y;Z\n0,5;-1;2\n3;4,25;5\n",
           "None of these moved\n*** *** ***\n0.5 -1 2\n3 4.25 5\n",
           "0,5 -1 2\n3 4,25 5\n",
           "\"0,5\",\"-1\",\"2\"\n\"3\",\"4,25\",\"5\"\n",
           "id,z (m),y (m),x (m),note\n1,2,-1,0.5,a b c\n2,5,4.25,3,\n",
           "2\n(0.5, -1, 2)\n[3, 4.25, 5],\n",
       }) {
    EXPECT_THAT(parse_sites(text, "s"), ElementsAre(Vec3{0.5, -1, 2}, Vec3{3, 4.25, 5})) << text;
  }
}

TEST(Sites, AreNeverGuessed) {
  const std::vector<std::array<std::string, 2>> cases = {
      {"1 2 3\n1 2\n", "line 2: expected x y z"},
      {"nan 2 3\n", "line 1: \"nan\""},
      {"0,5,1,5,2,5\n", "found 6 values"},
      {"x,y,z\n0,5,1,5,2,5\n", "line 2: there are 6 values"},
      {"1,2,3\n1,,3\n", "line 2: a number is missing"},
      {"#N/A,2,3\n1,2,3\n", "line 1: \"#N/A\""},
      {"x y z\n", "holds no sites"},
      {"O.5 O.25 0.1\n1 2 3\n", "line 1: \"O.5\""},
      {"x,y,z\n0.5m,1.5m,2m\n1,2,3\n", "line 2: \"0.5m\""},
      {"0.50.25 0.1\n1 2 3\n", "line 1: expected x y z"},
      {"0.5:0.25:0.1\n1 2 3\n", "line 1: expected x y z"},
      {"O.1 O.2 0.3\n1 2 3\n", "line 1: \"O.1\""},
      {"NA,NA,NA\n1,2,3\n", "line 1: \"NA\""},
      {"x,y,z\nnull,null,null\n1,2,3\n", "line 2: \"null\""},
      {"-nan(ind) -nan(ind) -nan(ind)\n1 2 3\n", "line 1: \"-nan(ind)\""},
      {"1.#QNAN 1.#QNAN 1.#QNAN\n1 2 3\n", "line 1: \"1.#QNAN\""},
      {"? ? 0.3\n1 2 3\n", "line 1: \"?\""},
      {",,0.3\n1,2,3\n", "line 1: expected x y z"},
      {"nan nan nan\n1 2 3\n", "line 1: \"nan\" is not a finite number"},
  };
  for (const auto& [text, cause] : cases) {
    const std::string_view given = text;
    EXPECT_THAT([&] { return parse_sites(given, "s"); },
                ::testing::ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace shatter::testing
