#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "clips/animations.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr std::uint32_t constant = 0x2, linear = 0x4, cubic_by_user = 0x408, weighted = 0x3000000;

/// A text FBX file in metres, in which the node "arm" carries the wedge as its child "slab".
class FbxScene {
 public:
  FbxScene(std::string_view arm, std::string_view slab) : arm_(arm), slab_(slab) {}

  /// Keys at 0 and 1 s for a number of the node 1, the arm, or 2. `words` are those of
  /// KeyAttrDataFloat.
  void animate(int node, std::string_view property, char axis, std::string_view values,
               std::uint32_t flags = linear, std::array<std::uint32_t, 4> words = {}) {
    const int id = next_id_ += 2;
    objects_ += fmt::format(R"(
 AnimationCurveNode: {}, "AnimCurveNode::T", "" {{
 }}
 AnimationCurve: {}, "AnimCurve::", "" {{
  KeyTime: *2 {{
   a: 0,46186158000
  }}
  KeyValueFloat: *2 {{
   a: {}
  }}
  KeyAttrFlags: *1 {{
   a: {}
  }}
  KeyAttrDataFloat: *4 {{
   a: {}
  }}
  KeyAttrRefCount: *1 {{
   a: 2
  }}
 }})",
                            id, id + 1, values, flags, fmt::join(words, ","));
    links_ += fmt::format(
        " C: \"OO\",{0},5\n C: \"OP\",{0},{1}, \"{2}\"\n C: \"OP\",{3},{0}, \"d|{4}\"\n", id, node,
        property, id + 1, axis);
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {{
 FBXVersion: 7400
}}
GlobalSettings:  {{
 Properties70:  {{
  P: "UnitScaleFactor", "double", "Number", "",100
 }}
}}
Objects:  {{
 Model: 1, "Model::arm", "Null" {{
  Version: 232
  Properties70:  {{
{}
  }}
 }}
 Model: 2, "Model::slab", "Mesh" {{
  Version: 232
  Properties70:  {{
{}
  }}
 }}
 Geometry: 3, "Geometry::", "Mesh" {{
  Vertices: *12 {{
   a: 0,0,0,1,0,0,0,2,0,0,0,0.5
  }}
  PolygonVertexIndex: *12 {{
   a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
  }}
 }}
 AnimationStack: 4, "AnimStack::Take 001", "" {{
 }}
 AnimationLayer: 5, "AnimLayer::Base", "" {{
 }}{}
}}
Connections:  {{
 ;A comment
 C: "OO",1,0
 C: "OO",2,1
 C: "OO",3,2
 C: "OO",5,4
{}}}
)",
                       arm_, slab_, objects_, links_);
  }

 private:
  std::string arm_, slab_, objects_, links_;
  int next_id_ = 10;
};

std::string vector_line(std::string_view name, std::string_view numbers) {
  return fmt::format("   P: \"{}\", \"Vector3D\", \"Vector\", \"\",{}\n", name, numbers);
}

std::string choice_line(std::string_view name, int choice) {
  return fmt::format("   P: \"{}\", \"enum\", \"\", \"\",{}\n", name, choice);
}

Vec3 turned(const Vec3& axis, double degrees, const Vec3& point) {
  return rotate(rotation_about(axis, radians(degrees)), point);
}

class ConvertFbx : public InFolder {
 protected:
  /// `expected` takes a corner of the wedge and a time.
  void expect_motion(const FbxScene& scene,
                     const std::function<Vec3(const Vec3&, double)>& expected) const {
    const SavedBake bake = made("convert", folder.write("scene.fbx", scene.text()));
    ASSERT_THAT(clips_in(bake.manifest), ::testing::ElementsAre(ClipRange{"Take 001", 0, 60}));
    const auto from_rest = [&](const Vec3& rest, double time) {
      return expected(
          std::ranges::min(wedge, {},
                           [&](const Vec3& corner) { return distance(expected(corner, 0), rest); }),
          time);
    };
    EXPECT_LE(gap_from(bake, 0, 0, 60, from_rest), bake.manifest.at("tolerance").number());
  }
};

TEST_F(ConvertFbx, FollowsConstantLinearAndCubicKeys) {
  FbxScene scene("", "");
  scene.animate(2, "Lcl Translation", 'X', "0,2", constant);
  scene.animate(2, "Lcl Translation", 'Y', "0,3");
  scene.animate(2, "Lcl Translation", 'Z', "0,1", cubic_by_user,
                {0, std::bit_cast<std::uint32_t>(3.0F)});
  expect_motion(scene, [](const Vec3& p, double t) {
    return p + Vec3{t < 1 ? 0.0 : 2.0, 3 * t, t * t * t};
  });
}

TEST_F(ConvertFbx, FollowsWeightedTangents) {
  // With flat handles of no length, time and value ease alike, so the motion is even.
  FbxScene scene("", "");
  scene.animate(2, "Lcl Translation", 'X', "0,2", cubic_by_user | weighted);
  expect_motion(scene, [](const Vec3& p, double t) { return p + Vec3{2 * t, 0, 0}; });
}

TEST_F(ConvertFbx, MakesWholeTurnsBetweenTwoKeysAboutAPivot) {
  FbxScene scene(vector_line("RotationPivot", "0,5,0"),
                 vector_line("GeometricTranslation", "1,0,0"));
  scene.animate(1, "Lcl Rotation", 'Z', "0,720");
  expect_motion(scene, [](const Vec3& p, double t) {
    return Vec3{0, 5, 0} + turned({0, 0, 1}, 720 * t, p + Vec3{1, -5, 0});
  });
}

TEST_F(ConvertFbx, KeepsTheOrderOfRotationAndTheTurnsAroundIt) {
  constexpr int z_then_y_then_x = 5;
  FbxScene scene("",
                 choice_line("RotationActive", 1) + choice_line("RotationOrder", z_then_y_then_x) +
                     vector_line("PreRotation", "0,30,0") + vector_line("PostRotation", "20,0,0") +
                     vector_line("Lcl Rotation", "0,0,40"));
  scene.animate(2, "Lcl Rotation", 'X', "0,90");
  expect_motion(scene, [](const Vec3& p, double t) {
    return turned({0, 1, 0}, 30,
                  turned({1, 0, 0}, 90 * t, turned({0, 0, 1}, 40, turned({1, 0, 0}, -20, p))));
  });
}

TEST_F(ConvertFbx, HidesANodeWhileItIsNotVisible) {
  FbxScene scene("", "");
  scene.animate(2, "Visibility", 'V', "1,0", constant);
  expect_motion(scene, [](const Vec3& p, double t) { return t < 1 ? p : Vec3{}; });
}

TEST_F(ConvertFbx, InheritsScaleAsTheNodeSays) {
  const auto turning = [](int inheritance) {
    FbxScene scene(vector_line("Lcl Scaling", "3,1,1"), choice_line("InheritType", inheritance));
    scene.animate(2, "Lcl Rotation", 'Z', "0,90");
    return scene;
  };
  expect_motion(turning(0), [](const Vec3& p, double t) {
    return turned({0, 0, 1}, 90 * t, times_each(p, {3, 1, 1}));
  });
  expect_motion(turning(2), [](const Vec3& p, double t) { return turned({0, 0, 1}, 90 * t, p); });
  EXPECT_THAT(refusal({"convert", folder.write("shear.fbx", turning(1).text())}, 3),
              AllOf(HasSubstr("slab"), HasSubstr("not rigid at")));
}

TEST_F(ConvertFbx, RefusesNoAnimationAndKeysThatAreNotFinite) {
  FbxScene scene("", "");
  EXPECT_THAT(refusal({"convert", folder.write("still.fbx", scene.text())}, 3),
              HasSubstr("has no animation"));
  scene.animate(1, "Lcl Translation", 'X', "0,nan");
  EXPECT_THAT(refusal({"convert", folder.write("nan.fbx", scene.text())}, 3),
              AllOf(HasSubstr("arm"), HasSubstr("1 s is not a finite")));
}

}  // namespace
}  // namespace shatter::testing
