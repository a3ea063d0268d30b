#include "recipe/tables/cutter_keys.h"

#include <algorithm>

#include "recipe/keys.h"

namespace shatter {
namespace {

template <typename Round>
void round_cut_keys(Keys& keys, Round& shape) {
  keys.add("at", shape.at, "Its centre.").unit("m").required();
  keys.add("radius", shape.radius, "Its radius.").unit("m").above(0).required();
}

std::string cutter_fault(const CutterOptions& cutter) {
  if (cutter.mesh.path.empty() && cutter.drawing.path.empty() && cutter.spheres.empty() &&
      cutter.polylines.empty() && cutter.circles.empty()) {
    return "the pattern \"cutter\" needs something to cut with: give drawing, polylines, circles, "
           "spheres or mesh";
  }
  if (cutter.width && cutter.drawing.path.empty()) {
    return "width is that of a drawing's page; give drawing too, or leave width out";
  }
  const auto is_a_dot = [](const Stroke& line) {
    return std::ranges::all_of(line, [&](Vec2 point) { return point == line.front(); });
  };
  return std::ranges::any_of(cutter.polylines, is_a_dot)
             ? "each of the polylines needs at least two different points"
             : "";
}

}  // namespace

void noise_keys(Keys& keys, NoiseOptions& noise) {
  keys.add("amplitude", noise.amplitude, "The farthest that a cut face moves.")
      .unit("m")
      .at_least(0)
      .by_default("an eighth of the wavelength");
  keys.add("wavelength", noise.wavelength, "The width of the largest bumps.")
      .unit("m")
      .above(0)
      .by_default("eight times the amplitude, or else about the width of a cut face");
  keys.add("octaves", noise.octaves, "Sizes of bump, each half the last and four times as costly.")
      .range(1, 8);
  keys.add("max_triangles", noise.max_triangles,
           "The most triangles that the cut may add. The finest bumps go first.")
      .range(100, 10'000'000);
  keys.check([&] { return noise_fault(noise); });
}

void cutter_keys(Keys& keys, CutterOptions& cutter) {
  keys.path("drawing", cutter.drawing.path, "An SVG file or a crack image, to cut along the axis.");
  keys.add("width", cutter.width, "The width of the drawing's page.")
      .unit("m")
      .above(0)
      .by_default("just enough to cover the model");
  keys.add("polylines", cutter.polylines,
           "Lines to cut along the axis: lists of [right, up] points, measured from at.")
      .unit("m");
  keys.table("circles", cutter.circles, round_cut_keys<Circle>,
             "Circles to cut along the axis, placed like polylines.");
  keys.table("spheres", cutter.spheres, round_cut_keys<Sphere>,
             "Spheres to cut with, in the model's space.");
  keys.path("mesh", cutter.mesh.path, "A mesh in the model's space, each part of which cuts.");
  keys.check([&] { return cutter_fault(cutter); });
}

}  // namespace shatter
