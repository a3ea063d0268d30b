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

Vec2 Scene::uv_at(const Triangle& triangle, const Vec3& weights) const {
  const auto uv = [&](std::size_t k) { return to_double(vertices[triangle[k]].uv); };
  return uv(0) * weights.x + uv(1) * weights.y + uv(2) * weights.z;
}

double Scene::uv_density(const Triangle& triangle) const {
  const auto uv = [&](std::size_t k) { return to_double(vertices[triangle[k]].uv); };
  const auto at = [&](std::size_t k) { return to_double(vertices[triangle[k]].position); };
  const double area = length(double_area_vector(at(0), at(1), at(2)));
  return area > 0 ? std::sqrt(std::abs(cross(uv(1) - uv(0), uv(2) - uv(0))) / area) : 0;
}

Vec3 Scene::bent_normal(const Triangle& triangle, const Vec3& normal, const Vec3& mapped) const {
  const auto uv = [&](std::size_t k) { return to_double(vertices[triangle[k]].uv); };
  const auto at = [&](std::size_t k) { return to_double(vertices[triangle[k]].position); };
  const Vec2 first = uv(1) - uv(0), second = uv(2) - uv(0);
  const double area = cross(first, second);
  if (area == 0) return normal;
  const auto along_surface = [&](double a, double b) {
    const Vec3 way = ((at(1) - at(0)) * a + (at(2) - at(0)) * b) / area;
    return normalized(way - normal * dot(way, normal), {});
  };
  return normalized(along_surface(second.y, -first.y) * mapped.x +
                        along_surface(-second.x, first.x) * mapped.y + normal * mapped.z,
                    normal);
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
