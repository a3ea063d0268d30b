#include "preview/stress_picture.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.h"
#include "geometry/measure.h"
#include "geometry/rotation.h"
#include "geometry/shapes.h"
#include "preview/draw.h"
#include "preview/render.h"

namespace shatter {
namespace {

constexpr int stress_view_side = 640;
constexpr int legend_height = 96;

/// The greatest displacement is drawn as this share of the model's size.
constexpr double shown_deflection = 0.06;

/// From blue through green and yellow to red, in sRGB.
Vec3 heat(double share) {
  constexpr std::array<Vec3, 5> stops{{{0.25, 0.35, 0.75},
                                       {0.2, 0.7, 0.85},
                                       {0.45, 0.82, 0.4},
                                       {0.98, 0.85, 0.25},
                                       {0.88, 0.18, 0.15}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t low = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return lerp(stops[low], stops[low + 1], place - static_cast<double>(low));
}

Color heat_color(double share) {
  const Vec3 shown = heat(share);
  const auto linear = [](double value) { return static_cast<float>(std::pow(value, 2.2)); };
  return {linear(shown.x), linear(shown.y), linear(shown.z)};
}

/// Dark strokes on the surface, evenly spaced, and longer where the tension is higher.
void add_strokes(Scene& scene, const StressedSurface& body, const Surface& deformed) {
  const double spacing = std::sqrt(area_of(deformed) / 900);
  std::vector<Vec3> drawn;
  for (std::size_t triangle = 0; triangle < deformed.triangles.size(); ++triangle) {
    const Index node = deformed.triangles[triangle][0];
    const double share = std::min(1.0, body.stresses[node] / body.scale_top);
    if (share < 0.1) continue;
    const auto [a, b, c] = deformed.corners(triangle);
    const Vec3 normal = normalized(deformed.area_vector(triangle));
    const Vec3 at = (a + b + c) / 3 + normal * (0.08 * spacing);
    const Vec3 side = cross(normal, body.directions[node]);
    const auto is_near = [&](const Vec3& other) { return distance(at, other) < spacing; };
    if (length(side) < 0.5 || std::ranges::any_of(drawn, is_near)) continue;
    drawn.push_back(at);
    const Vec3 along = cross(side, normal) * (spacing * (0.25 + 0.25 * share));
    const Vec3 across = normalized(side) * (0.06 * spacing);
    scene.add({{at - along, at - across, at + along, at + across}, {{0, 1, 2}, {0, 2, 3}}},
              {0.01F, 0.01F, 0.01F});
  }
}

/// Turns the back and the underside to the camera. Moving the camera instead would leave them in
/// shadow.
Scene showing_underside(Scene scene, const ViewAngles& angles) {
  const Vec3 right = rotate(rotation_about({0, 1, 0}, radians(angles.yaw)), {1, 0, 0});
  const Quat turn =
      rotation_about(right, radians(-2.4 * angles.pitch)) * rotation_about({0, 1, 0}, pi);
  for (SceneVertex& vertex : scene.vertices) {
    vertex.position = to_float(rotate(turn, to_double(vertex.position)));
  }
  return scene;
}

void draw_legend(Image& image, double top, double magnification) {
  constexpr int left = 40, bar_width = 2 * stress_view_side - 2 * left;
  constexpr int bar_top = stress_view_side + 44;
  for (int x = 0; x < bar_width; ++x) {
    const Vec3 color = heat(static_cast<double>(x) / (bar_width - 1)) * 255;
    for (int y = bar_top; y < bar_top + 16; ++y) {
      for (std::size_t i = 0; i < 3; ++i) {
        image.pixel(left + x, y)[i] = static_cast<std::uint8_t>(color[i]);
      }
    }
  }
  const auto [unit, unit_name] = top >= 1e6   ? std::pair{1e6, "MPa"}
                                 : top >= 1e3 ? std::pair{1e3, "kPa"}
                                              : std::pair{1.0, "Pa"};
  draw_text(image,
            fmt::format("Greatest principal stress in {}, strokes along it. Deformation x {:.3g}. "
                        "White: first crack.",
                        unit_name, magnification),
            left, stress_view_side + 12, 2);
  for (int mark = 0; mark <= 4; ++mark) {
    draw_text(image, fmt::format("{:.3g}{}", top / unit * mark / 4, mark == 4 ? "+" : ""),
              left + (bar_width - 56) * mark / 4, bar_top + 24, 2);
  }
}

}  // namespace

Image stress_picture(const StressedSurface& body) {
  const Box box = bounds_of(body.surface.positions);
  double greatest = 0;
  for (const Vec3& shift : body.displacements) greatest = std::max(greatest, length(shift));
  const double magnification = greatest > 0 ? shown_deflection * box.size() / greatest : 1;

  Surface deformed = body.surface;
  Scene scene{.triangles = deformed.triangles};
  for (std::size_t node = 0; node < deformed.positions.size(); ++node) {
    deformed.positions[node] += body.displacements[node] * magnification - box.centre();
    scene.vertices.push_back(
        {to_float(deformed.positions[node]), {}, heat_color(body.stresses[node] / body.scale_top)});
  }
  add_strokes(scene, body, deformed);
  if (body.crack_start) {
    scene.add(sphere_surface({deformed.positions[*body.crack_start], 0.012 * box.size()}), {});
  }

  const ViewAngles angles = view_for(box);
  const std::array<Scene, 2> scenes{scene, showing_underside(scene, angles)};
  Image image(2 * stress_view_side, stress_view_side + legend_height);
  parallel_for(scenes.size(), [&](std::size_t view) {
    paste(image, render(scenes[view], stress_view_side, stress_view_side, angles),
          static_cast<int>(view) * stress_view_side, 0);
  });
  draw_legend(image, body.scale_top, magnification);
  return image;
}

}  // namespace shatter
