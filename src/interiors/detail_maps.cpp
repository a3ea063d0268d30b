#include "interiors/detail_maps.h"

#include <algorithm>

#include "base/fail.h"
#include "base/parallel.h"
#include "geometry/srgb.h"
#include "interiors/tiling_noise.h"

namespace shatter {
namespace {

/// One point of a broken face.
struct Texel {
  Vec3 color;         ///< Linear.
  double height = 0;  ///< m
};

constexpr Vec3 grey(double level) { return {level, level, level}; }

/// From 0 at `from` to 1 at `to`.
double ramp(double value, double from, double to) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

Vec2 wobbled(Vec2 at, int bumps, double reach, std::uint64_t seed) {
  return at + Vec2{tiling_noise(at, bumps, bumps, seed), tiling_noise(at, bumps, bumps, seed + 1)} *
                  reach;
}

/// Sets stones into `texel`, `side` to the metre, in about `share` of their cells. Some stand out,
/// and some have left with the other face.
void add_stones(Texel& texel, Vec2 at, int side, double share, std::uint64_t seed) {
  const CellPlace stone = tiling_cells(at, side, seed);
  if (stone.trait(0) > share) return;
  const double gap = 0.03 + 0.1 * stone.trait(1);
  const double inside = std::min(stone.inset - gap, 0.6 * (0.62 - length(stone.offset)));
  const double cover = ramp(inside, 0, 0.04);
  const double warmth = stone.trait(2) * stone.trait(2);
  const double light = 0.2 + 0.8 * stone.trait(3);
  const Vec3 color = Vec3{1, 0.98 - 0.16 * warmth, 0.98 - 0.36 * warmth} * light;
  const bool is_socket = stone.trait(4) < 0.25;
  texel.color = lerp(texel.color, is_socket ? texel.color * 0.8 : color, cover);
  const double tilt = dot(stone.offset, {stone.trait(5) - 0.5, stone.trait(6) - 0.5}) * 0.5;
  texel.height += ((is_socket ? -0.12 : 0.1) * ramp(inside, 0, 0.16) + tilt * cover) / side;
}

void add_pores(Texel& texel, Vec2 at, int side, double share, std::uint64_t seed) {
  const CellPlace pore = tiling_cells(at, side, seed);
  if (pore.trait(0) > share) return;
  const double radius = 0.1 + 0.2 * pore.trait(1);
  const double depth = ramp(length(pore.offset), radius, radius / 2);
  texel.color *= 1 - 0.6 * depth;
  texel.height -= depth * radius / side / 2;
}

Texel aggregate_at(Vec2 at) {
  const double sand = tiling_noise(at, 400, 400, 1);
  const double swell = tiling_fractal(at, 10, 10, 4, 2);
  Texel texel{grey(0.74 + 0.07 * swell), 0.009 * swell};
  const Vec2 bent = wobbled(at, 70, 0.003, 3);
  add_pores(texel, at, 60, 0.12, 5);
  add_stones(texel, bent, 105, 0.45, 6);
  add_stones(texel, bent, 36, 0.62, 7);
  return {texel.color * (0.92 + 0.08 * sand), texel.height + 0.0003 * sand};
}

Texel crystals_at(Vec2 at) {
  const double swell = tiling_fractal(at, 7, 7, 5, 10);
  const CellPlace crystal = tiling_cells(wobbled(at, 150, 0.0015, 11), 190, 13);
  const double light = crystal.trait(0) < 0.08 ? 0.35 : 0.76 + 0.16 * crystal.trait(1);
  const double warmth = 0.08 * crystal.trait(2);
  const double tilt = dot(crystal.offset, {crystal.trait(3) - 0.5, crystal.trait(4) - 0.5});
  return {Vec3{1, 1 - warmth / 2, 1 - warmth} * (light * (1 + 0.1 * swell)),
          0.014 * swell + 0.002 * tilt};
}

Texel clay_at(Vec2 at) {
  const double grit = tiling_noise(at, 480, 480, 20);
  const double firing = tiling_fractal(at, 12, 12, 5, 21);
  Texel texel{Vec3{0.9, 0.88, 0.87} + Vec3{0.08, 0.12, 0.14} * firing + grey(0.05 * grit),
              0.006 * firing + 0.00025 * grit};
  add_pores(texel, wobbled(at, 200, 0.001, 22), 110, 0.1, 24);
  return texel;
}

Texel grain_at(Vec2 at) {
  constexpr int rings_per_metre = 90;
  const double drift =
      0.006 * tiling_fractal(at, 2, 9, 2, 30) + 0.009 * tiling_noise(at, 1, 30, 31);
  const Vec2 along{at.x, at.y + drift};
  const double season = along.y * rings_per_metre - std::floor(along.y * rings_per_metre);
  const double late_wood = ramp(season, 0.45, 0.85) * ramp(season, 1, 0.9);
  const double fibres = tiling_fractal(along, 9, 220, 2, 32);
  const double splinters = tiling_fractal(along, 4, 45, 2, 33);
  const Vec3 color = lerp({0.93, 0.92, 0.9}, {0.66, 0.53, 0.42}, late_wood);
  return {color * (0.9 + 0.11 * fibres + 0.07 * splinters),
          0.0004 * late_wood + 0.0008 * fibres + 0.004 * splinters};
}

/// Glass breaks in shallow shells, with rings about where each began and fine lines across those.
Texel ripples_at(Vec2 at) {
  const CellPlace shell = tiling_cells(wobbled(at, 24, 0.008, 40), 16, 42);
  const Vec2 focus = shell.offset + Vec2{shell.trait(0) - 0.5, shell.trait(1) - 0.5};
  const double radius = length(focus);
  const double fade = ramp(shell.inset, 0, 0.1);
  const double rings = std::sin(50 * std::sqrt(radius) + 6 * shell.trait(2)) * radius;
  const double hackle = std::sin(60 * std::atan2(focus.y, focus.x)) * ramp(radius, 0.3, 0.9);
  return {grey(0.95 + 0.04 * rings * fade),
          (0.0005 * rings + 0.00012 * hackle) * fade - 0.008 * shell.inset};
}

// In the order of InteriorDetail.
constexpr std::array<Texel (*)(Vec2), 6> texel_makers{nullptr, aggregate_at, crystals_at,
                                                      clay_at, grain_at,     ripples_at};

/// Rounds to 64 levels, which halves the file and does not show in so rough a picture.
std::uint8_t coarse_byte(double value) {
  return static_cast<std::uint8_t>(std::min(255, (to_byte(value) + 2) / 4 * 4));
}

}  // namespace

DetailMaps detail_maps(InteriorDetail detail, int side) {
  const auto texel_at = texel_makers[static_cast<std::size_t>(detail)];
  DetailMaps maps{Image(side, side), Image(side, side)};
  std::array<std::uint8_t, 1024> srgb{};
  for (std::size_t i = 0; i < srgb.size(); ++i) {
    srgb[i] = coarse_byte(linear_to_srgb(static_cast<double>(i) / 1023));
  }
  std::vector<float> heights(static_cast<std::size_t>(side) * side);
  std::vector<Vec3> sums(side);
  parallel_for(side, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < side; ++x) {
      const Texel texel = texel_at({(x + 0.5) / side, 1 - (y + 0.5) / side});
      const Vec3 color = min_each(max_each(texel.color, {}), grey(1));
      heights[row * side + x] = static_cast<float>(texel.height);
      sums[row] += color;
      for (std::size_t k = 0; k < 3; ++k) {
        maps.color.pixel(x, y)[k] = srgb[static_cast<std::size_t>(1023 * color[k])];
      }
    }
  });
  for (const Vec3& sum : sums) maps.mean_color += sum / (1.0 * side * side);

  parallel_for(side, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    const auto height = [&](int column, int line) {
      return double{
          heights[static_cast<std::size_t>((line + side) % side) * side + (column + side) % side]};
    };
    for (int x = 0; x < side; ++x) {
      const Vec3 normal = normalized(
          {height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), 2.0 / side});
      for (std::size_t k = 0; k < 3; ++k)
        maps.normal.pixel(x, y)[k] = coarse_byte(normal[k] / 2 + 0.5);
    }
  });
  return maps;
}

void add_detail(Material& material, InteriorDetail detail) {
  if (detail == InteriorDetail::none) return;
  const DetailMaps maps = detail_maps(detail);
  const std::string_view name = interior_detail_names[static_cast<std::size_t>(detail)];
  const auto add_color = [&] {
    if (!material.color_map.name.empty()) return;
    material.color_map = {fmt::format("{}_color.png", name), to_png(maps.color)};
    Color& color = material.color;
    const Vec3 wanted{color.r / maps.mean_color.x, color.g / maps.mean_color.y,
                      color.b / maps.mean_color.z};
    const Vec3f possible = to_float(wanted / std::max(1.0, wanted[max_axis(wanted)]));
    color = {possible.x, possible.y, possible.z, color.a};
  };
  parallel_invoke(add_color, [&] {
    material.normal_map = {fmt::format("{}_normal.png", name), to_png(maps.normal)};
  });
}

}  // namespace shatter
