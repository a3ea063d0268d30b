#include "preview/shadows.h"

#include <array>

#include "geometry/corner_weights.h"
#include "preview/raster.h"

namespace shatter {
namespace {

/// How far shadows reach from the camera's focus, in its radii.
constexpr double shadow_reach = 1.35;

/// Blurs the rows of a square grid, and swaps them with its columns.
void blur_and_transpose(std::vector<float>& cells, int side) {
  constexpr int radius = 3;
  std::vector<float> blurred(cells.size());
  for (int row = 0; row < side; ++row) {
    const float* line = &cells[row * side];
    float sum = 0;
    for (int ahead = 0; ahead < side + radius; ++ahead) {
      if (ahead < side) sum += line[ahead];
      if (ahead > 2 * radius) sum -= line[ahead - 2 * radius - 1];
      if (ahead >= radius) blurred[(ahead - radius) * side + row] = sum / (2 * radius + 1);
    }
  }
  cells = std::move(blurred);
}

}  // namespace

ShadowMap::ShadowMap(const Scene& scene, const Camera& camera, const Vec3& to_light)
    : centre_(camera.focus),
      to_light_(to_light),
      across_(tangents_of(to_light)),
      side_(std::min(3 * std::max(camera.width, camera.height) / 2 + 8, 4096)),
      cells_per_metre_(side_ / (2 * shadow_reach * camera.focus_radius)),
      heights_(static_cast<std::size_t>(side_) * side_, std::numeric_limits<float>::lowest()) {
  std::vector<Vec3f> projected;
  projected.reserve(scene.vertices.size());
  for (const SceneVertex& vertex : scene.vertices) {
    projected.push_back(to_float(project(to_double(vertex.position))));
    used_.add(to_double(projected.back()));
  }
  used_ = used_.padded(3);
  for (const Triangle& triangle : scene.triangles) {
    const auto& [a, b, c] = triangle;
    const Finish* finish = scene.finish_of(triangle);
    const bool has_holes = finish != nullptr && finish->has_opacity_map();
    const double footprint = has_holes ? scene.uv_density(triangle) / cells_per_metre_ : 0;
    const auto cover_at = [&](std::size_t cell) {
      const auto flat = [&](std::size_t k) {
        return Vec3{projected[triangle[k]].x, projected[triangle[k]].y};
      };
      const auto [row, column] = std::div(static_cast<int>(cell), side_);
      const Vec3 weights = corner_weights({flat(0), flat(1), flat(2)}, {column + 0.5, row + 0.5});
      return finish->color_at(scene.uv_at(triangle, weights), footprint).a;
    };
    // Glass fills one cell in four, which the filter turns into a faint shadow.
    const bool faint = scene.vertices[a].color.a < 1;
    rasterize(projected[a], projected[b], projected[c], side_, side_,
              [&](std::size_t cell, float z) {
                if (faint && (cell % side_ % 2 != 0 || cell / side_ % 2 != 0)) return;
                if (has_holes && cover_at(cell) < 0.5F) return;
                heights_[cell] = std::max(heights_[cell], z);
              });
  }
}

Vec3 ShadowMap::project(const Vec3& point) const {
  const Vec3 from_centre = (point - centre_) * cells_per_metre_;
  return {dot(from_centre, across_.u) + side_ / 2.0, dot(from_centre, across_.v) + side_ / 2.0,
          dot(from_centre, to_light_)};
}

float ShadowMap::light_at(const Vec3& point, const Vec3& normal) const {
  // Lifting the point by the filter's radius keeps a surface from shading itself.
  const Vec3 at = project(point + normal * (2.6 / cells_per_metre_));
  const bool inside = at.x > std::max(used_.min.x, 3.0) && at.y > std::max(used_.min.y, 3.0) &&
                      at.x < std::min(used_.max.x, side_ - 3.0) &&
                      at.y < std::min(used_.max.y, side_ - 3.0);
  if (!inside) return 1;

  const int column = static_cast<int>(at.x - 2);
  const int row = static_cast<int>(at.y - 2);
  const auto right = static_cast<float>(at.x - 2 - column);
  const auto down = static_cast<float>(at.y - 2 - row);
  const auto height = static_cast<float>(at.z + 1);
  const std::array<float, 5> row_weights{1 - down, 1, 1, 1, down};
  const float* cells = &heights_[static_cast<std::size_t>(row) * side_ + column];
  float lit = 0;
  for (const float weight : row_weights) {
    const int inner = int{cells[1] < height} + int{cells[2] < height} + int{cells[3] < height};
    lit += weight * (static_cast<float>(inner) + (cells[0] < height ? 1 - right : 0) +
                     (cells[4] < height ? right : 0));
    cells += side_;
  }
  return lit / 16;
}

ContactShadow::ContactShadow(const Scene& scene, const Camera& camera)
    : corner_(camera.focus - Vec3{1, 0, 1} * (shadow_reach * camera.focus_radius)),
      cells_per_metre_(side / (2 * shadow_reach * camera.focus_radius)),
      darkness_(std::size_t{side} * side) {
  constexpr float fades_by = 14;  // Height, in cells.
  corner_.y = scene.ground.value_or(0);
  std::vector<Vec3f> projected;
  projected.reserve(scene.vertices.size());
  for (const SceneVertex& vertex : scene.vertices) {
    const Vec3 at = (to_double(vertex.position) - corner_) * cells_per_metre_;
    projected.push_back(to_float(Vec3{at.x, at.z, at.y}));
  }
  for (const auto& [a, b, c] : scene.triangles) {
    if (std::min({projected[a].z, projected[b].z, projected[c].z}) > fades_by) continue;
    const float opacity = scene.vertices[a].color.a;
    rasterize(projected[a], projected[b], projected[c], side, side, [&](std::size_t cell, float z) {
      darkness_[cell] = std::max(darkness_[cell], opacity * std::min(1 - z / fades_by, 1.0F));
    });
  }
  for (int pass = 0; pass < 4; ++pass) blur_and_transpose(darkness_, side);
}

float ContactShadow::darkness_at(const Vec3& point) const {
  const double x = (point.x - corner_.x) * cells_per_metre_ - 0.5;
  const double y = (point.z - corner_.z) * cells_per_metre_ - 0.5;
  if (!(x > 0 && y > 0 && x < side - 1 && y < side - 1)) return 0;
  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  const auto right = static_cast<float>(x - column);
  const float* cells = &darkness_[row * side + column];
  const float near = cells[0] + (cells[1] - cells[0]) * right;
  const float far = cells[side] + (cells[side + 1] - cells[side]) * right;
  return std::max(near + (far - near) * static_cast<float>(y - row), 0.0F);
}

}  // namespace shatter
