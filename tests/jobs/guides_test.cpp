#include <gmock/gmock.h>

#include "end_to_end/program.h"
#include "geometry/box.h"
#include "image/decode.h"

namespace shatter::testing {
namespace {

/// A unit cube on the ground, in two layers of 1 m^2, with one of each thing that has a guide.
class GuidedBake : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("cube.obj",
                 "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\nv 1 1 1\n"
                 "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
    folder.write("ramp.obj", "v 1.2 0 0\nv 1.2 0 1\nv 1.6 0.4 0\nf 1 2 3\n");
    folder.write("r.toml", R"(input = "cube.obj"
      material.strength = 1000
      fracture = [{ pattern = "slices", counts = [1, 2, 1], near = { sphere = { at = [0, 1, 0], radius = 0.25 } } }]
      simulation = { frames = 30, fps = 30 }
      bonds.strength = 2
      anchor = [{ box = [[-0.1, -0.1, -0.1], [1.1, 0.1, 1.1]] }]
      force = [{ type = "explosion", time = 0.5, at = [0.5, 0.6, 0.5], radius = 0.7, speed = 2 }]
      projectile = [{ radius = 0.1, at = [-0.5, 1, 0.5], velocity = [1, 0, 0], time = 5 }]
      collider = [{ mesh = "ramp.obj" }])");
    (void)report_of({"bake", "r.toml", "--emit", "guides"}, folder.path());
  }

  Image sheet(Arguments flags) {
    flags.insert(flags.begin(),
                 {"preview", "out/r.json", "--emit", "sheet", "--times", "0", "--width", "320"});
    (void)report_of(flags, folder.path());
    return decode_image(read_bytes(folder.path("out/r.sheet.png"))).value();
  }

  /// Of the pixels of this colour.
  static Box extent_of(const Image& image, const Vec3& color) {
    Box box;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const std::uint8_t* rgb = image.pixel(x, y);
        if (distance({1.0 * rgb[0], 1.0 * rgb[1], 1.0 * rgb[2]}, color) < 8)
          box.add(Vec3{x + 0.5, y + 0.5, 0});
      }
    }
    return box;
  }

  static constexpr Vec3 anchor_color{92, 200, 255}, force_color{255, 138, 76};
  ScratchFolder folder;
};

TEST_F(GuidedBake, ListsWhatTheRecipePlacesAndHowEachBondFares) {
  const Value guides = read_json(folder.path("out/r.guides.json"));
  std::vector<std::string> listed;
  for (const Value& shape : guides.at("shapes").items()) {
    listed.push_back(shape.at("kind").text() + " " + shape.at("key").text());
    if (shape.at("kind").text() != "aims") continue;
    for (const Value& point : shape.at("lines").items().back().items()) {
      const double seconds = point.items()[0].number() + 0.5;
      EXPECT_NEAR(point.at(1).number(), 1 - 9.81 * seconds * seconds / 2, 1e-5);
    }
  }
  EXPECT_THAT(listed, ::testing::UnorderedElementsAre("regions fracture.0.near", "anchors anchor.0",
                                                      "forces force.0", "aims projectile.0",
                                                      "colliders collider.0"));
  ASSERT_EQ(guides.at("bonds").items().size(), 1);
  const Value& bond = guides.at("bonds").items()[0];
  EXPECT_NEAR(bond.at(2).number(), 2000, 1e-3);
  EXPECT_NEAR(bond.at(3).number(), 15, 1);
}

TEST_F(GuidedBake, IsDrawnWithTheGuidesThatAreAskedFor) {
  EXPECT_FALSE(extent_of(sheet({}), anchor_color).empty());
  const Image forces = sheet({"--guides", "forces"});
  EXPECT_TRUE(extent_of(forces, anchor_color).empty());
  EXPECT_FALSE(extent_of(forces, force_color).empty());
  const Image none = sheet({"--guides", "none"});
  EXPECT_TRUE(extent_of(none, force_color).empty());
  EXPECT_NE(sheet({"--guides", "breaks"}).rgba, none.rgba);
  EXPECT_NE(sheet({"--guides", "strength"}).rgba, none.rgba);
}

TEST_F(GuidedBake, HasTheTargetInTheMiddleAtTheZoomThatIsAskedFor) {
  const auto blast = [&](const std::string& zoom) {
    return extent_of(
        sheet({"--target", "0.5,0.6,0.5", "--yaw", "0", "--pitch", "0", "--zoom", zoom}),
        force_color);
  };
  const Box small = blast("0.4");
  EXPECT_LT(distance(small.centre(), {160, 120, 0}), 1.5);
  EXPECT_NEAR(blast("0.8").size(), 2 * small.size(), 4);
}

TEST_F(GuidedBake, IsNeededForGuidesAndMustBeWhole) {
  folder.write("out/r.guides.json",
               R"({"format_version": 1, "shapes": [], "bonds": [[0, 7, 1, null]]})");
  EXPECT_EQ(run_shatter({"preview", "out/r.json"}, folder.path()).exit_code, 3);
  (void)report_of({"bake", "r.toml"}, folder.path());
  EXPECT_THAT(run_shatter({"preview", "out/r.json", "--guides", "anchors"}, folder.path()).err,
              ::testing::HasSubstr("--emit guides"));
}

}  // namespace
}  // namespace shatter::testing
