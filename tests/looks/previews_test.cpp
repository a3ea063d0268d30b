#include <gmock/gmock.h>

#include "end_to_end/program.h"
#include "image/decode.h"

namespace shatter::testing {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

/// 16 pixels a side: one colour above another.
std::string two_tone_png(Rgba upper, Rgba lower) {
  Image image(16, 16);
  for (int i = 0; i < 256; ++i)
    std::ranges::copy(i < 128 ? upper : lower, image.pixel(i % 16, i / 16));
  return to_png(image);
}

/// How many pixels are mostly of one channel, and their mean row.
struct Patch {
  int count = 0;
  double row = 0;
};

class TexturedPreview : public ::testing::Test {
 protected:
  TexturedPreview() {
    // A cube whose sides all show the whole image, upright.
    folder.write(
        "art/box.obj",
        "mtllib box.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 1 0\nv 1 1 0\nv 1 1 "
        "1\nv 0 1 1\n"
        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 4/1 3/2 7/3 8/4\nf 3/1 2/2 6/3 7/4\nf 2/1 1/2 5/3 6/4\n"
        "f 1/1 4/2 8/3 5/4\nf 8/4 7/4 6/4 5/4\nf 1/1 2/1 3/1 4/1\n");
    folder.write("art/box.mtl", "newmtl m\nmap_Kd -clamp on map.png\nmap_d -clamp on map.png\n");
    folder.write("art/map.png", two_tone_png({255, 0, 0, 255}, {0, 255, 0, 255}));
  }

  void bake(const Arguments& more = {}) {
    Arguments words{"bake", "art/box.obj", "--shards", "6", "--frames", "30"};
    words.insert(words.end(), more.begin(), more.end());
    report_of(words, folder.path());
  }

  Value preview(const std::string& seconds = "0") {
    return report_of({"preview", "out/box.json", "--emit", "sheet", "--times", seconds, "--width",
                      "120", "-o", "shown"},
                     folder.path());
  }

  Patch patch(int channel, const std::string& name = "shown/box.sheet.png") {
    const Image image = decode_image(read_bytes(folder.path(name))).value_or(Image());
    Patch found;
    for (int i = 0; i < image.width * image.height; ++i) {
      const int row = i / image.width;
      const std::uint8_t* pixel = image.pixel(i % image.width, row);
      if (pixel[channel] < 2 * std::max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]) + 20)
        continue;
      found.row += (row - found.row) / ++found.count;
    }
    return found;
  }

  ScratchFolder folder;
};

TEST_F(TexturedPreview, ShowsTheColorMapUprightFromTheGlbOrTheModel) {
  for (const std::string emit : {"glb", "skinned", "events"}) {
    bake({"--emit", emit});
    preview();
    EXPECT_GT(patch(0).count, 500) << emit;
    EXPECT_GT(patch(1).count, 500) << emit;
    EXPECT_LT(patch(0).row + 10, patch(1).row) << emit;
  }
}

TEST_F(TexturedPreview, SaysWhyWhenItHasNoMaps) {
  bake();
  folder.write("art/box.obj", "changed");
  EXPECT_THAT(preview().at("warnings").at(std::size_t{0}).text(),
              ::testing::HasSubstr("--emit glb"));
  EXPECT_EQ(patch(0).count, 0);
}

TEST_F(TexturedPreview, IsTheSameFromABakeAndFromItsFiles) {
  bake({"--emit", "glb,html,gif,sheet"});
  report_of({"preview", "out/box.json", "-o", "shown"}, folder.path());
  for (const std::string name : {"box.html", "box.gif", "box.sheet.png"}) {
    EXPECT_TRUE(read_bytes(folder.path("out/" + name)) == read_bytes(folder.path("shown/" + name)))
        << name;
  }
}

TEST_F(TexturedPreview, CutsOutWhatIsClear) {
  folder.write("art/map.png", two_tone_png({255, 0, 0, 0}, {0, 255, 0, 255}));
  bake({"--emit", "glb"});
  preview();
  EXPECT_LT(patch(0).count, 60);  // A filtered fringe.
  EXPECT_GT(patch(1).count, 500);
}

TEST_F(TexturedPreview, ShowsTheInteriorTexture) {
  folder.write("art/inside.png", two_tone_png({0, 0, 255, 255}, {0, 0, 255, 255}));
  for (const std::string emit : {"glb", "events"}) {
    bake({"--emit", emit, "--set", "material.interior.texture=art/inside.png"});
    preview("0.4");
    EXPECT_GT(patch(2).count, 50) << emit;
  }
}

TEST_F(TexturedPreview, LightsWhatANormalMapTurnsUpward) {
  folder.write("art/box.mtl", "newmtl m\nKd 0.5 0.5 0.5\nnorm -clamp on map.png\n");
  const auto brightness = [&](std::uint8_t green) {
    folder.write("art/map.png", two_tone_png({128, green, 218, 255}, {128, green, 218, 255}));
    bake({"--emit", "glb"});
    preview();
    const Image image =
        decode_image(read_bytes(folder.path("shown/box.sheet.png"))).value_or(Image());
    return int{image.pixel(image.width * 2 / 5, image.height * 3 / 5)[1]};
  };
  EXPECT_GT(brightness(218), brightness(38) + 30);
}

TEST_F(TexturedPreview, ShowsAFracturesMaps) {
  report_of({"fracture", "art/box.obj", "--shards", "6", "--emit", "sheet"}, folder.path());
  report_of({"preview", "out/box.shards.json", "-o", "shown"}, folder.path());
  for (const std::string name : {"out/box.shards.sheet.png", "shown/box.shards.sheet.png"}) {
    EXPECT_GT(patch(1, name).count, 20'000) << name;
    EXPECT_LT(patch(0, name).row + 50, patch(1, name).row) << name;
  }
}

}  // namespace
}  // namespace shatter::testing
