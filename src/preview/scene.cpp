#include "preview/scene.h"

namespace shatter {

void Scene::add(const Surface& surface, const Color& color) {
  const Index first = count_of(vertices);
  for (const Vec3& position : surface.positions)
    vertices.push_back({to_float(position), {}, color});
  for (const auto& [a, b, c] : surface.triangles) {
    triangles.push_back({first + a, first + b, first + c});
  }
}

Color distinct_color(Index item) {
  constexpr double golden_turn = 0.381966011250105;
  const auto channel = [&](double phase) {
    const double level = 0.68 + 0.26 * std::cos(2 * pi * (item * golden_turn + phase));
    return static_cast<float>(level * level);
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3), 1};
}

}  // namespace shatter
