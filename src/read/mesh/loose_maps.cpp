#include "read/mesh/loose_maps.h"

#include <algorithm>
#include <optional>

#include "base/left_out.h"
#include "base/paths.h"
#include "base/text.h"
#include "geometry/srgb.h"
#include "image/decode.h"

namespace shatter {
namespace {

/// A map with its pixels.
struct OpenMap {
  TextureImage map;
  Image image;
};

bool has_alpha(const Image& image) {
  for (std::size_t at = 3; at < image.rgba.size(); at += 4) {
    if (image.rgba[at] < 255) return true;
  }
  return false;
}

/// Puts the number that a map stands for in all four channels.
void make_grey(Image& image, int channel, bool is_inverted) {
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    const std::uint8_t* pixel = &image.rgba[at];
    const int level =
        channel >= 0 ? pixel[channel] : (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256;
    std::fill_n(&image.rgba[at], 4, static_cast<std::uint8_t>(is_inverted ? 255 - level : level));
  }
}

Vec2 untransformed(const UvTransform& transform, Vec2 point) {
  const Vec2 turned = UvTransform{.rotation = -transform.rotation}(point - transform.offset);
  return {turned.x / transform.scale.x, turned.y / transform.scale.y};
}

int wrapped_pixel(double coordinate, int size, Wrap wrap) {
  if (wrap != Wrap::clamp) coordinate -= std::floor(coordinate);
  return coordinate > 0 ? static_cast<int>(std::min(coordinate * size, size - 1.0)) : 0;
}

/// One map that is `base` with a channel taken from `grey`. If they tile differently it covers the
/// larger tile, which is exact when that holds a whole number of the smaller, or the whole model.
OpenMap with_channel(const OpenMap& base, const OpenMap& grey, int channel) {
  const auto tiles = [](const OpenMap& open) {
    return std::abs(open.map.transform.scale.x * open.map.transform.scale.y);
  };
  const UvTransform& frame =
      (tiles(grey) < tiles(base) && tiles(grey) > 0 ? grey : base).map.transform;
  const auto side = [&](int Image::*pixels, double Vec2::*axis) {
    constexpr double most_resampled = 4096;
    double wanted = 1;
    for (const OpenMap* open : {&base, &grey}) {
      const double own = open->image.*pixels;
      const double repeats = std::abs(open->map.transform.scale.*axis / frame.scale.*axis);
      wanted = std::max({wanted, own, std::min(most_resampled, own * repeats)});
    }
    return static_cast<int>(std::lround(wanted));
  };
  OpenMap result{base.map, Image(side(&Image::width, &Vec2::x), side(&Image::height, &Vec2::y))};
  result.map.transform = frame;
  const auto pixel_of = [&](const OpenMap& open, Vec2 point) {
    if (open.map.transform != frame) point = open.map.transform(untransformed(frame, point));
    return open.image.pixel(wrapped_pixel(point.x, open.image.width, open.map.sampler.wrap_u),
                            wrapped_pixel(1 - point.y, open.image.height, open.map.sampler.wrap_v));
  };
  for (int y = 0; y < result.image.height; ++y) {
    for (int x = 0; x < result.image.width; ++x) {
      const Vec2 point{(x + 0.5) / result.image.width, 1 - (y + 0.5) / result.image.height};
      std::copy_n(pixel_of(base, point), 4, result.image.pixel(x, y));
      result.image.pixel(x, y)[channel] = *pixel_of(grey, point);
    }
  }
  return result;
}

OpenMap white_like(const OpenMap& other) {
  OpenMap white{other.map, Image(1, 1)};
  std::ranges::fill(white.image.rgba, 255);
  return white;
}

TextureImage encoded(OpenMap open, std::string_view suffix) {
  open.map.name = fmt::format("{}_{}.png", stem_of(open.map.name), suffix);
  open.map.bytes = to_png(open.image);
  return std::move(open.map);
}

/// A map that is in between only along its edges is a cut-out, which needs no sorting to draw.
AlphaMode alpha_mode_of(const Image& opacity) {
  constexpr int margin = 16;
  constexpr double most_in_between = 0.25;
  double solid = 0, between = 0, clear = 0;
  for (std::size_t at = 0; at < opacity.rgba.size(); at += 4) {
    ++(opacity.rgba[at] < margin ? clear : opacity.rgba[at] > 255 - margin ? solid : between);
  }
  if (between + clear == 0) return AlphaMode::opaque;
  const bool is_cut_out = between < most_in_between * (solid + between) && clear > between / 2;
  return is_cut_out ? AlphaMode::mask : AlphaMode::blend;
}

bool is_grey(const Image& image) {
  constexpr int noise_of_jpeg = 12;
  std::size_t coloured = 0;
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    const auto [least, most] =
        std::minmax({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]});
    coloured += most - least > noise_of_jpeg ? 1 : 0;
  }
  return coloured * 10 < image.rgba.size() / 4;
}

/// Normal maps are blue where they are flat. Artists also use a photograph for heights.
bool looks_like_normals(const Image& image) {
  Vec3 sum;
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    sum += Vec3{1.0 * image.rgba[at], 1.0 * image.rgba[at + 1], 1.0 * image.rgba[at + 2]};
  }
  return !is_grey(image) && sum.z > 160.0 * image.width * image.height &&
         sum.z > 0.8 * std::max(sum.x, sum.y);
}

/// Neither format says how high white is. It is taken as a fiftieth of the image's width, so that
/// a finer image of the same relief gives the same normals.
Image normals_from_heights(Image heights, const Sampler& sampler, double strength) {
  constexpr double widths_high = 0.02, least_pixels_high = 4;
  make_grey(heights, -1, false);
  const double rise = strength * std::max(widths_high * heights.width, least_pixels_high) / 255;
  const auto height = [&](int x, int y) {
    return rise * *heights.pixel(
                      wrapped_pixel((x + 0.5) / heights.width, heights.width, sampler.wrap_u),
                      wrapped_pixel((y + 0.5) / heights.height, heights.height, sampler.wrap_v));
  };
  Image normals(heights.width, heights.height);
  for (int y = 0; y < heights.height; ++y) {
    for (int x = 0; x < heights.width; ++x) {
      const Vec3 normal = normalized(
          Vec3{height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), 2});
      for (std::size_t k = 0; k < 3; ++k) normals.pixel(x, y)[k] = to_byte(normal[k] / 2 + 0.5);
    }
  }
  return normals;
}

class MapPacker {
 public:
  MapPacker(Material& material, std::string_view path, Warnings& warnings)
      : material_(material), path_(path), warnings_(warnings) {}

  void add_opacity(const GreyMap& given) {
    std::optional<OpenMap> opacity = open(given.image);
    if (!opacity) return;
    const int channel = given.channel < 0 && has_alpha(opacity->image) ? 3 : given.channel;
    TextureImage& colors = material_.color_map;
    const bool is_color_map = given.image.bytes.view() == colors.bytes.view();
    // Exporters name the colour map here for its alpha, even if it has none.
    if (is_color_map && channel < 0) return;
    make_grey(opacity->image, channel, given.is_inverted && channel != 3);
    const AlphaMode mode = alpha_mode_of(opacity->image);
    if (mode == AlphaMode::opaque) return;
    material_.alpha_mode = material_.color.a < 1 ? AlphaMode::blend : mode;
    if (is_color_map && channel == 3 && given.image.transform == colors.transform) return;
    const std::optional<OpenMap> base = open(colors);
    colors = encoded(pack(base ? *base : white_like(*opacity), *opacity, 3), "alpha");
  }

  void add_metal_and_roughness(const GreyMap& metallic, const GreyMap& roughness) {
    std::optional<OpenMap> packed;
    const auto add = [&](const GreyMap& given, int channel, float& value) {
      std::optional<OpenMap> grey = open(given.image);
      if (!grey) return;
      make_grey(grey->image, given.channel, given.is_inverted);
      packed = pack(packed ? *packed : white_like(*grey), *grey, channel);
      value = 1;
    };
    add(roughness, 1, material_.roughness);
    add(metallic, 2, material_.metallic);
    if (packed) material_.metallic_roughness_map = encoded(std::move(*packed), "packed");
  }

  void add_bump(const TextureImage& bump, double strength) {
    if (bump.name.empty()) return;
    strength = std::clamp(strength, -1e6, 1e6);
    std::optional<Image> image = decode_image(bump.bytes);
    if (image && !looks_like_normals(*image)) {
      material_.normal_map = encoded(
          {bump, normals_from_heights(std::move(*image), bump.sampler, strength)}, "normals");
    } else {
      material_.normal_map = bump;
      material_.normal_scale = static_cast<float>(strength);
    }
  }

 private:
  /// One that is missing has had its warning.
  std::optional<OpenMap> open(const TextureImage& map) {
    if (map.bytes.empty()) return std::nullopt;
    if (std::optional<Image> image = decode_image(map.bytes))
      return OpenMap{map, std::move(*image)};
    note_left_out(warnings_, path_,
                  fmt::format("the texture {}, which is damaged or of an unknown format",
                              excerpt(base_name(map.name))));
    return std::nullopt;
  }

  OpenMap pack(const OpenMap& base, const OpenMap& grey, int channel) {
    if (base.map.uv_set != grey.map.uv_set) {
      note_left_out(warnings_, path_,
                    fmt::format("the own UV set of {}", excerpt(base_name(grey.map.name))));
    }
    return with_channel(base, grey, channel);
  }

  Material& material_;
  std::string_view path_;
  Warnings& warnings_;
};

}  // namespace

void add_loose_maps(Material& material, const LooseMaps& maps, std::string_view path,
                    Warnings& warnings) {
  MapPacker packer(material, path, warnings);
  packer.add_opacity(maps.opacity);
  packer.add_metal_and_roughness(maps.metallic, maps.roughness);
  packer.add_bump(maps.bump, maps.bump_strength);
}

}  // namespace shatter
