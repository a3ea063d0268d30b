#include "clips/animations.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ConvertTable : public InFolder {
 protected:
  [[nodiscard]] Arguments with_table(std::string_view table) const {
    return {"--transforms", folder.write("poses.csv", table)};
  }

  std::string mesh = folder.write(
      "pair.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no left\nf 1 2 3\no right\nf 1 2 4\n");
};

TEST_F(ConvertTable, TakesBackTheMeshAndTheTransformsOfABake) {
  const SavedBake source =
      made("bake", source_path("samples/cube.obj"), {"--shards", "9", "--frames", "40"});
  const SavedBake bake =
      made("convert", "out/cube.obj", {"--name", "again", "--encoding", "keyed"});
  ASSERT_EQ(bake.animation.shard_count, 9U);
  ASSERT_EQ(bake.animation.frame_count, 40);
  for (Index shard = 0; shard < 9; shard += 4) {
    EXPECT_LE(gap_from(bake, shard, 0, 39,
                       [&](const Vec3& p, double t) {
                         return place(pose_in(source, static_cast<int>(std::lround(60 * t)), shard),
                                      source.clip.shards[shard].pivot, p);
                       }),
              bake.manifest.at("tolerance").number());
  }
  EXPECT_THAT(refusal({"convert", "out/cube.obj"}, 2), HasSubstr("cube.obj"));
}

TEST_F(ConvertTable, ReadsASpreadsheetWithNamesTimesAndScales) {
  const SavedBake bake =
      made("convert", mesh,
           with_table("\xEF\xBB\xBFShot 12\r\nName;Time (s);X;Y;Z;Scale;Note\r\n"
                      "\"right\";1,5;0;2,5;0;0,5;last\r\nright;0,5;0;0,5;0;1;first\r\n;;;;;;\r\n"));
  EXPECT_LE(gap_from(bake, 0, 0, 60, [](const Vec3& p, double) { return p; }), 1e-3);
  EXPECT_LE(gap_from(bake, 1, 0, 60,
                     [](const Vec3& p, double t) {
                       return (p - Vec3{0, 0.5, 0}) * (1 - t / 2) + Vec3{0, 0.5 + 2 * t, 0};
                     }),
            1e-3);
  EXPECT_THAT(warnings_in(bake), HasSubstr("Note"));
}

TEST_F(ConvertTable, PlacesObjectsThatAreInTheirOwnSpaces) {
  Arguments flags =
      with_table("frame,shard,x,y,z,qx,qy,qz,qw\n0,0,5,0,0,0,0,1,0\n10,0,7,0,0,0,0,1,0\n");
  flags.insert(flags.end(), {"--own-spaces", "--fps", "10"});
  const SavedBake bake = made("convert", mesh, flags);
  EXPECT_LT(distance(bake.clip.shards[0].box.min, {4, -1, 0}), 1e-6);
  EXPECT_LE(gap_from(bake, 0, 0, 10,
                     [](const Vec3& p, double t) {
                       return p + Vec3{2 * t, 0, 0};
                     }),
            5e-3);
}

TEST_F(ConvertTable, BlamesTheLineOfAFault) {
  const auto fault = [&](std::string_view table) {
    return refusal({"convert", mesh, "--transforms", folder.write("poses.csv", table)}, 3);
  };
  EXPECT_THAT(fault("frame,shard,x,y\n0,0,0,0\n"), HasSubstr("no column z"));
  EXPECT_THAT(fault("frame,shard,x,y,z\n"), HasSubstr("no poses"));
  EXPECT_THAT(fault("frame,shard,x,y,z\n0,0,0,0,0\n1,0,nan,0,0\n"), HasSubstr("line 3"));
  EXPECT_THAT(fault("frame,shard,x,y,z\n0,0,0,0\n"),
              AllOf(HasSubstr("line 2"), HasSubstr("no value for z")));
  EXPECT_THAT(fault("frame,shard,x,y,z\n0,0,0,5,0,0\n"), HasSubstr("6 values"));
  EXPECT_THAT(fault("frame,shard,x,y,z\n0,top,0,0,0\n"),
              AllOf(HasSubstr("line 2"), HasSubstr("top")));
  EXPECT_THAT(fault("frame,shard,x,y,z\n0,0,0,0,0\n0,0,1,0,0\n"), HasSubstr("two poses"));
  EXPECT_THAT(fault("frame,shard,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,0,0\n"), HasSubstr("quaternion"));
}

}  // namespace
}  // namespace shatter::testing
