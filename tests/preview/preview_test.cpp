#include <gif_lib.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/json.h"
#include "end_to_end/program.h"
#include "geometry/shapes.h"
#include "image/decode.h"
#include "preview/gif_writer.h"
#include "preview/raster.h"
#include "preview/render.h"

namespace shatter::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

constexpr Color red{0.8F, 0, 0};
constexpr Color blue{0, 0, 0.8F};

Vec2 on_screen(const Camera& camera, const Vec3& point) {
  const Vec3 ray = point - camera.eye;
  const double scale = camera.focal_length / dot(ray, camera.forward);
  return {camera.width / 2.0 + scale * dot(ray, camera.right),
          camera.height / 2.0 - scale * dot(ray, camera.up)};
}

const std::uint8_t* pixel_showing(const Image& image, const Camera& camera, const Vec3& point) {
  const Vec2 at = on_screen(camera, point);
  return image.pixel(static_cast<int>(at.x), static_cast<int>(at.y));
}

Camera camera_on_stage(const ViewAngles& angles) {
  return camera_around(box_surface({{-3, 0, -3}, {3, 2, 3}}).positions, angles, 160, 120);
}

TEST(Raster, CoversEachCellOfAFanExactlyOnce) {
  std::vector<int> hits(64);
  const std::array<Vec3f, 4> corners{{{-1, -1, 0}, {9, -2, 0}, {8.5F, 8.5F, 0}, {-3, 9, 0}}};
  for (std::size_t k = 0; k < 4; ++k) {
    rasterize({3.5F, 3.5F, 0}, corners[k], corners[(k + 1) % 4], 8, 8,
              [&](std::size_t cell, float /*z*/) { ++hits.at(cell); });
  }
  EXPECT_THAT(hits, Each(1));
}

TEST(Framing, FillsThePictureAtAnyScale) {
  for (const double size : {1e-4, 1.0, 1e4}) {
    const Surface plank = box_surface({Vec3{5, 0, 0} * size, Vec3{9, 1, 0.5} * size});
    const Camera camera = camera_around(plank.positions, {}, 400, 300);
    Box seen;
    for (const Vec3& corner : plank.positions) {
      seen.add(Vec3{on_screen(camera, corner).x, on_screen(camera, corner).y, 0});
    }
    EXPECT_NEAR(seen.min.x, 20, 1e-6);
    EXPECT_NEAR(seen.max.x, 380, 1e-6);
    EXPECT_TRUE(seen.min.y > 15 && seen.max.y < 285);
  }
}

TEST(Render, ShowsTheNearestSurfaceAndWhatIsBehindGlass) {
  const Camera camera = camera_on_stage({0, 0});
  for (const float opacity : {1.0F, 0.3F}) {
    Scene scene;
    scene.add(box_surface({{-1, 0, 1}, {1, 2, 1.1}}), {0, 0, 0.8F, opacity});
    scene.add(box_surface({{-2, 0, -1}, {2, 2, 0}}), red);
    const Image image = render(scene, camera);
    const std::uint8_t* middle = pixel_showing(image, camera, {0, 1.7, 1.1});
    EXPECT_GT(middle[2], 60);
    EXPECT_EQ(middle[0] > 60, opacity < 1);
    EXPECT_LT(pixel_showing(image, camera, {-1.7, 1, 0})[2], 40);
  }
}

TEST(Render, CastsAShadowAwayFromTheSun) {
  Scene scene;
  scene.ground = 0;
  scene.add(box_surface({{-0.5, 0, -0.5}, {0.5, 2, 0.5}}), blue);
  const Camera camera = camera_on_stage({0, 70});
  const Image image = render(scene, camera);
  const int open = image.pixel(0, 0)[1];
  EXPECT_LT(pixel_showing(image, camera, {1.4, 0, -0.9})[1], 0.8 * open);
  EXPECT_EQ(pixel_showing(image, camera, {-1.4, 0, 0.9})[1], open);
}

TEST(Render, DrawsAFloorThatPassesBehindTheCamera) {
  Scene scene;
  scene.add(box_surface({{-500, -1, -500}, {500, 0, 500}}), red);
  const Image image = render(scene, camera_on_stage({20, 40}));
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    ASSERT_GT(image.rgba[at], image.rgba[at + 2]);
  }
}

/// Each picture of a GIF as a viewer composes it: red, green and blue for each pixel.
std::vector<std::vector<int>> gif_pictures(const std::string& path) {
  GifFileType* gif = DGifOpenFileName(path.c_str(), nullptr);
  if (gif == nullptr || DGifSlurp(gif) != GIF_OK) return {};
  std::vector<std::vector<int>> pictures;
  std::vector<int> canvas(std::size_t{3} * gif->SWidth * gif->SHeight, -1);
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, i, &control);
    const GifImageDesc& part = gif->SavedImages[i].ImageDesc;
    for (int k = 0; k < part.Width * part.Height; ++k) {
      const int index = gif->SavedImages[i].RasterBits[k];
      if (index == control.TransparentColor) continue;
      const GifColorType& color = gif->SColorMap->Colors[index];
      const int at = (part.Top + k / part.Width) * gif->SWidth + part.Left + k % part.Width;
      std::ranges::copy(std::array{color.Red, color.Green, color.Blue}, &canvas[3 * at]);
    }
    pictures.push_back(canvas);
  }
  DGifCloseFile(gif, nullptr);
  return pictures;
}

TEST(Gif, GivesBackItsPicturesNearlyAsTheyWere) {
  std::vector<Image> originals;
  for (const double x : {-2.0, 1.0, 1.0}) {
    Scene scene;
    scene.ground = 0;
    scene.add(sphere_surface({{x, 1, 0}, 1}), red);
    originals.push_back(render(scene, camera_on_stage({})));
  }
  const Palette palette(originals, GifWriter::max_colors);
  GifWriter writer(160, 120, palette.colors());
  for (const Image& original : originals) writer.add(palette.indices_of(original), 4);
  const ScratchFolder folder;
  const auto pictures = gif_pictures(folder.write("a.gif", std::move(writer).finish()));
  ASSERT_EQ(pictures.size(), 3);
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < pictures[i].size(); ++k) {
      ASSERT_NEAR(pictures[i][k], originals[i].rgba[k / 3 * 4 + k % 3], 10);
    }
  }
}

class PreviewCommand : public ::testing::Test {
 protected:
  Value bake(Arguments more = {}) {
    more.insert(more.begin(), {"bake", source_path("samples/cube.obj"), "--shards", "8", "--frames",
                               "20", "-o", "."});
    return report_of(more, folder.path());
  }

  Finished preview(Arguments more = {}) {
    more.insert(more.begin(), {"preview", "cube.json", "-o", "shown"});
    return run_shatter(more, folder.path());
  }

  Image picture(const std::string& name) {
    return decode_image(read_bytes(folder.path(name))).value_or(Image());
  }

  ScratchFolder folder;
};

TEST_F(PreviewCommand, MakesWhatEmitMakesOnAnyNumberOfThreads) {
  bake({"--emit", "html,gif,sheet"});
  ASSERT_EQ(preview({"--threads", "1"}).exit_code, 0);
  for (const std::string name : {"cube.html", "cube.gif", "cube.sheet.png"}) {
    EXPECT_TRUE(read_bytes(folder.path(name)) == read_bytes(folder.path("shown/" + name))) << name;
  }
  const auto pictures = gif_pictures(folder.path("cube.gif"));
  EXPECT_EQ(std::set(pictures.begin(), pictures.end()).size(), 9);  // 19/60 s at 25 a second.
}

TEST_F(PreviewCommand, NeverReplacesTheBakesOwnSheetWithAnotherView) {
  bake({"--emit", "sheet"});
  Arguments again{"preview", "cube.json", "--emit", "sheet", "-o", "."};
  EXPECT_EQ(run_shatter(again, folder.path()).exit_code, 0);
  again.insert(again.end(), {"--width", "64"});
  EXPECT_EQ(run_shatter(again, folder.path()).exit_code, 2);
  EXPECT_EQ(run_shatter({"verify", "cube.json"}, folder.path()).exit_code, 0);
}

TEST_F(PreviewCommand, DrawsTheTimesAndSizeThatWereAskedFor) {
  bake();
  preview({"--emit", "sheet", "--times", "0,0.2", "--width", "100", "--height", "50"});
  EXPECT_EQ(picture("shown/cube.sheet.png").width, 202);
  EXPECT_EQ(picture("shown/cube.sheet.png").height, 50);
  EXPECT_EQ(contents_of(folder.path("shown")).size(), 1);
}

TEST_F(PreviewCommand, DrawsAFractureButDoesNotAnimateIt) {
  report_of({"fracture", source_path("samples/cube.obj"), "-o", "."}, folder.path());
  report_of({"preview", "cube.shards.json", "--width", "64", "-o", "."}, folder.path());
  EXPECT_EQ(picture("cube.shards.sheet.png").width, 130);
  const Finished gif = run_shatter({"preview", "cube.shards.json", "--emit", "gif"}, folder.path());
  EXPECT_EQ(gif.exit_code, 2);
  EXPECT_THAT(gif.err, HasSubstr("no motion"));
}

TEST_F(PreviewCommand, SaysWhatIsWrongWithAManifest) {
  bake();
  const Value sound = read_json(folder.path("cube.json"));
  const std::vector<std::tuple<std::string, Value, std::string>> faults{
      {"format_version", 2, "newer shatter"},
      {"encoding", "wavelet", "wavelet"},
      {"frame_count", -1, "frame_count"},
      {"frame_count", 21, "another bake"},
      {"fps", "fast", "fps"},
      {"shards", Value::list(), "shard_count"},
      {"files", Value::table(), "no obj under files"}};
  for (const auto& [key, value, words] : faults) {
    Value manifest = sound;
    manifest[key] = value;
    folder.write("cube.json", to_json(manifest));
    const Finished result = preview();
    EXPECT_EQ(result.exit_code, 3) << key;
    EXPECT_THAT(result.err, ::testing::AllOf(HasSubstr("cube.json"), HasSubstr(words)));
  }
  folder.write("cube.json", to_json(sound));
  folder.write("cube.png", read_bytes(folder.path("cube.png")).substr(0, 100));
  EXPECT_THAT(preview().err, HasSubstr("not a whole PNG"));
}

}  // namespace
}  // namespace shatter::testing
