// Visibility is found on a grid finer than the pixels. Each triangle is then shaded once in each
// pixel that it shows in.

#include "preview/render.h"

#include "geometry/corner_weights.h"
#include "geometry/srgb.h"
#include "preview/raster.h"
#include "preview/studio.h"

namespace shatter {
namespace {

constexpr int samples_across = 2;

/// Rolls highlights off, and applies the sRGB curve.
std::uint8_t display_byte(float light) {
  constexpr int steps = 4096;
  constexpr double brightest = 1.5;
  static const std::vector<std::uint8_t> table = [] {
    std::vector<std::uint8_t> bytes(steps + 1);
    for (int i = 0; i <= steps; ++i) {
      double x = brightest * i / steps;
      if (x > 0.7) x = 0.7 + 0.3 * std::tanh((x - 0.7) / 0.3);
      bytes[i] = to_byte(linear_to_srgb(x));
    }
    return bytes;
  }();
  const double step = std::min(std::max(0.0, light * (steps / brightest)), 1.0 * steps);
  return table[static_cast<std::size_t>(step)];
}

class Renderer {
 public:
  Renderer(const Scene& scene, const Camera& camera)
      : scene_(scene),
        camera_(camera),
        studio_(scene, camera),
        columns_(samples_across * camera.width),
        rows_(samples_across * camera.height),
        samples_(static_cast<std::size_t>(columns_) * rows_) {
    seen_.reserve(scene.vertices.size());
    placed_.reserve(scene.vertices.size());
    for (const SceneVertex& vertex : scene.vertices) {
      const Vec3 at = (to_double(vertex.position) - camera.eye) / camera.focus_radius;
      seen_.push_back(
          to_float(Vec3{dot(at, camera.right), dot(at, camera.up), dot(at, camera.forward)}));
      placed_.push_back(on_grid(seen_.back()));
    }
  }

  Image run() {
    std::vector<Index> glass;
    for (Index triangle = 0; triangle < scene_.triangles.size(); ++triangle) {
      const Finish* finish = scene_.finish_of(scene_.triangles[triangle]);
      const bool has_holes = finish != nullptr && finish->has_opacity_map();
      if (opacity(triangle) < 1 || (has_holes && finish->material.alpha_mode == AlphaMode::blend)) {
        glass.push_back(triangle);
      }
      if (opacity(triangle) < 1) continue;
      draw(triangle, [&](std::size_t sample, float nearness) {
        // A tie goes to the earlier triangle, or else closed cracks would show as specks.
        if (nearness <= 1.00002F * samples_[sample].nearness) return;
        if (has_holes && cover_at(triangle, ray_of(sample), nearness) < solid_opacity) return;
        samples_[sample] = {nearness, triangle};
      });
    }
    if (!glass.empty()) draw_glass(glass);

    Image image(camera_.width, camera_.height);
    for (int y = 0; y < camera_.height; ++y) {
      Vec3f left;
      for (int x = 0; x < camera_.width; ++x) {
        const Vec3f color = to_float(pixel_color(x, y));
        std::uint8_t* pixel = image.pixel(x, y);
        if (x > 0 && color == left) {
          std::copy_n(pixel - 4, 3, pixel);
          continue;
        }
        left = color;
        pixel[0] = display_byte(color.x);
        pixel[1] = display_byte(color.y);
        pixel[2] = display_byte(color.z);
      }
    }
    return image;
  }

 private:
  struct Sample {
    float nearness = 0;  ///< One over the depth.
    Index triangle = no_index;
  };

  /// The layers of glass before a sample. Their colours are averaged, so their order is of no
  /// account.
  struct Veil {
    Vec3f light;
    float weight = 0;
    float clear = 1;  ///< The share of what is behind that gets through.

    [[nodiscard]] Vec3 over(const Vec3& behind) const {
      return weight > 0 ? lerp(to_double(light) / weight, behind, clear) : behind;
    }
  };

  [[nodiscard]] float opacity(Index triangle) const {
    return scene_.vertices[scene_.triangles[triangle][0]].color.a;
  }

  /// Column, row and nearness.
  [[nodiscard]] Vec3f on_grid(const Vec3f& seen) const {
    const float nearness = 1 / seen.z;
    const float scale = nearness * static_cast<float>(samples_across * camera_.focal_length);
    return {0.5F * static_cast<float>(columns_) + seen.x * scale,
            0.5F * static_cast<float>(rows_) - seen.y * scale, nearness};
  }

  /// Rasterizes the part of a triangle that is in front of the camera.
  template <typename Visit>
  void draw(Index triangle, Visit visit) const {
    constexpr float near = 0.05F;
    const auto& [a, b, c] = scene_.triangles[triangle];
    if (std::min({seen_[a].z, seen_[b].z, seen_[c].z}) >= near) {
      rasterize(placed_[a], placed_[b], placed_[c], columns_, rows_, visit);
      return;
    }
    std::array<Vec3f, 4> corners;
    std::size_t count = 0;
    const auto add = [&](const Vec3f& at) { corners[count++] = on_grid(at); };
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3f& from = seen_[scene_.triangles[triangle][k]];
      const Vec3f& to = seen_[scene_.triangles[triangle][(k + 1) % 3]];
      if (from.z >= near) add(from);
      if ((from.z >= near) != (to.z >= near)) {
        add(to_float(lerp(to_double(from), to_double(to), (near - from.z) / (to.z - from.z))));
      }
    }
    for (std::size_t k = 2; k < count; ++k) {
      rasterize(corners[0], corners[k - 1], corners[k], columns_, rows_, visit);
    }
  }

  /// Through a point of the picture, in pixels. Its length along the view is 1.
  [[nodiscard]] Vec3 ray_through(double x, double y) const {
    return camera_.forward +
           (camera_.right * (x - camera_.width / 2.0) + camera_.up * (camera_.height / 2.0 - y)) *
               (1 / camera_.focal_length);
  }

  [[nodiscard]] Vec3 ray_of(int column, int row) const {
    return ray_through((column + 0.5) / samples_across, (row + 0.5) / samples_across);
  }

  [[nodiscard]] Vec3 ray_of(std::size_t sample) const {
    return ray_of(static_cast<int>(sample % columns_), static_cast<int>(sample / columns_));
  }

  /// Where a ray meets a triangle's maps.
  struct MapPoint {
    Vec2 uv;
    double footprint = 0;  ///< How far in UVs a pixel reaches.
  };

  [[nodiscard]] MapPoint map_point(Index triangle, const Vec3& ray, float nearness) const {
    const Triangle& corners = scene_.triangles[triangle];
    const auto at = [&](std::size_t k) { return to_double(scene_.vertices[corners[k]].position); };
    const double depth = camera_.focus_radius / nearness;
    constexpr double most_edge_on = 0.1;
    const double slant = std::abs(dot(normalized(double_area_vector(at(0), at(1), at(2))), ray));
    return {scene_.uv_at(corners, corner_weights({at(0), at(1), at(2)}, camera_.eye + ray * depth)),
            scene_.uv_density(corners) * depth / camera_.focal_length /
                std::sqrt(std::max(slant, most_edge_on))};
  }

  /// The opacity of a triangle's colour map.
  [[nodiscard]] float cover_at(Index triangle, const Vec3& ray, float nearness) const {
    const Finish* finish = scene_.finish_of(scene_.triangles[triangle]);
    if (finish == nullptr || !finish->has_opacity_map()) return 1;
    const MapPoint point = map_point(triangle, ray, nearness);
    return finish->color_at(point.uv, point.footprint / samples_across).a;
  }

  [[nodiscard]] Vec3 background(const Vec3& ray) const {
    if (!scene_.ground || ray.y >= 0 || camera_.eye.y <= *scene_.ground) return Studio::backdrop;
    return studio_.floor(camera_.eye + ray * ((*scene_.ground - camera_.eye.y) / ray.y));
  }

  [[nodiscard]] Vec3 shade(Index triangle, const Vec3& ray, float nearness) const {
    const Vec3 point = camera_.eye + ray * (camera_.focus_radius / nearness);
    if (scene_.ground && point.y < *scene_.ground - 1e-3 * camera_.focus_radius) {
      return background(ray);
    }
    const Triangle& corners = scene_.triangles[triangle];
    const auto corner = [&](std::size_t k) {
      return to_double(scene_.vertices[corners[k % 3]].position);
    };
    const Vec3 area = double_area_vector(corner(0), corner(1), corner(2));
    Vec3 normal;
    Vec3 albedo;
    double total = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      const SceneVertex& vertex = scene_.vertices[corners[k]];
      const double weight =
          std::max(dot(area, double_area_vector(point, corner(k + 1), corner(k + 2))), 1e-150);
      normal += to_double(vertex.normal) * weight;
      albedo += Vec3{vertex.color.r, vertex.color.g, vertex.color.b} * weight;
      total += weight;
    }
    const double side = dot(area, ray) > 0 ? -1 : 1;
    const Vec3 facing = normalized(area * side);
    albedo = albedo / total;
    normal = normalized(normal * (side / total), facing);
    Vec3 glow;
    if (const Finish* finish = scene_.finish_of(corners); finish && scene_.shows_color_maps) {
      const MapPoint mapped = map_point(triangle, ray, nearness);
      const Color color = finish->color_at(mapped.uv, mapped.footprint);
      albedo = times_each(albedo, {color.r, color.g, color.b});
      if (finish->material.unlit) return albedo;
      glow = finish->emission_at(mapped.uv, mapped.footprint);
      if (finish->normal_map) {
        normal =
            scene_.bent_normal(corners, normal, finish->normal_at(mapped.uv, mapped.footprint));
      }
    }
    return glow + studio_.surface(point, facing, normal, normalized(ray), albedo);
  }

  /// Faces that are seen edge-on are more opaque, as glass is.
  void draw_glass(const std::vector<Index>& triangles) {
    veils_.resize(samples_.size());
    for (const Index triangle : triangles) {
      const auto& [a, b, c] = scene_.triangles[triangle];
      const Vec3 facing = normalized(
          double_area_vector(to_double(seen_[a]), to_double(seen_[b]), to_double(seen_[c])));
      const double grazing = 1 - std::abs(facing.z);
      const double most = std::lerp(0.7 * opacity(triangle), 0.8, grazing * grazing * grazing);
      draw(triangle, [&](std::size_t sample, float nearness) {
        if (nearness <= samples_[sample].nearness) return;
        const Vec3 ray = ray_of(sample);
        const float mapped = cover_at(triangle, ray, nearness);
        if (mapped < least_opacity || (mapped >= solid_opacity && opacity(triangle) == 1)) return;
        const double cover = most * mapped;
        Veil& veil = veils_[sample];
        veil.light = to_float(to_double(veil.light) + shade(triangle, ray, nearness) * cover);
        veil.weight += static_cast<float>(cover);
        veil.clear *= static_cast<float>(1 - cover);
      });
    }
  }

  [[nodiscard]] bool is_empty(int x, int y) const {
    static_assert(samples_across == 2);
    const Sample* upper = &samples_[2 * (static_cast<std::size_t>(y) * columns_ + x)];
    const Sample* lower = upper + columns_;
    return veils_.empty() && (upper[0].triangle & upper[1].triangle & lower[0].triangle &
                              lower[1].triangle) == no_index;
  }

  [[nodiscard]] Vec3 pixel_color(int x, int y) const {
    if (is_empty(x, y)) return background(ray_through(x + 0.5, y + 0.5));
    Vec3 sum;
    Vec3 color;
    std::optional<Index> shaded;
    for (int row = samples_across * y; row < samples_across * (y + 1); ++row) {
      for (int column = samples_across * x; column < samples_across * (x + 1); ++column) {
        const std::size_t index = static_cast<std::size_t>(row) * columns_ + column;
        const Sample& sample = samples_[index];
        if (shaded != sample.triangle) {
          shaded = sample.triangle;
          color = sample.triangle == no_index
                      ? background(ray_through(x + 0.5, y + 0.5))
                      : shade(sample.triangle, ray_of(column, row), sample.nearness);
        }
        sum += veils_.empty() ? color : veils_[index].over(color);
      }
    }
    return sum * (1.0 / (samples_across * samples_across));
  }

  const Scene& scene_;
  const Camera& camera_;
  Studio studio_;
  int columns_, rows_;
  std::vector<Vec3f> seen_;    ///< Per vertex: right, up and ahead of the eye, in focus radii.
  std::vector<Vec3f> placed_;  ///< Per vertex: on_grid() of that.
  std::vector<Sample> samples_;
  std::vector<Veil> veils_;  ///< Per sample, or empty.
};

}  // namespace

Image render(const Scene& scene, const Camera& camera) { return Renderer(scene, camera).run(); }

Image render(const Scene& scene, int width, int height, const std::optional<ViewAngles>& angles) {
  std::vector<Vec3> points;
  points.reserve(scene.vertices.size());
  for (const SceneVertex& vertex : scene.vertices) points.push_back(to_double(vertex.position));
  if (points.empty()) points.emplace_back();
  return render(scene,
                camera_around(points, angles.value_or(view_for(bounds_of(points))), width, height));
}

}  // namespace shatter
