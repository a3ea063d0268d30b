#include "preview/finish.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/parallel.h"
#include "base/paths.h"
#include "geometry/srgb.h"
#include "image/decode.h"
#include "image/formats.h"

namespace shatter {
namespace {

float linear_level(std::uint8_t level) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (int i = 0; i < 256; ++i) values[i] = static_cast<float>(srgb_to_linear(i / 255.0));
    return values;
  }();
  return table[level];
}

/// For colours it averages the squares of the levels, which is near enough to averaging light.
Image halved(const Image& image, bool holds_vectors) {
  Image half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      std::array<int, 4> sums{};
      for (int k = 0; k < 4; ++k) {
        const std::uint8_t* pixel = image.pixel(std::min(2 * x + k % 2, image.width - 1),
                                                std::min(2 * y + k / 2, image.height - 1));
        for (int c = 0; c < 3; ++c) sums[c] += pixel[c] * (holds_vectors ? 1 : pixel[c]);
        sums[3] += pixel[3];
      }
      for (int c = 0; c < 3; ++c) {
        const double mean = sums[c] / 4.0;
        half.pixel(x, y)[c] =
            static_cast<std::uint8_t>(std::lround(holds_vectors ? mean : std::sqrt(mean)));
      }
      half.pixel(x, y)[3] = static_cast<std::uint8_t>((sums[3] + 2) / 4);
    }
  }
  return half;
}

int wrapped_texel(double texel, int size, Wrap wrap) {
  if (wrap != Wrap::clamp) {
    const double period = wrap == Wrap::mirror ? 2 * size : size;
    texel -= period * std::floor(texel / period);
    if (texel >= size) texel = period - 1 - texel;
  }
  return texel > 0 ? static_cast<int>(std::min(texel, size - 1.0)) : 0;
}

Color look_up(const MipMap& image, const UvTransform& transform, Vec2 uv, double footprint) {
  return image.at(transform(uv),
                  footprint * std::sqrt(std::abs(transform.scale.x * transform.scale.y)));
}

}  // namespace

MipMap::MipMap(Image image, const Sampler& sampler, bool holds_vectors)
    : sampler_(sampler), holds_vectors_(holds_vectors) {
  constexpr int finest_side = 2048;  // No preview shows more, and a model may have dozens of maps.
  while (std::max(image.width, image.height) > finest_side) image = halved(image, holds_vectors);
  levels_.push_back(std::move(image));
  while (levels_.back().rgba.size() > 4) levels_.push_back(halved(levels_.back(), holds_vectors));
}

Color MipMap::at(Vec2 uv, double footprint) const {
  std::size_t level = 0;
  double texels = footprint * std::sqrt(1.0 * levels_[0].width * levels_[0].height);
  for (; texels > std::sqrt(2.0) && level + 1 < levels_.size(); texels /= 2) ++level;
  const Image& image = levels_[level];
  Vec2 point{uv.x * image.width - 0.5, (1 - uv.y) * image.height - 0.5};
  if (sampler_.nearest && level == 0)
    point = {std::floor(point.x + 0.5), std::floor(point.y + 0.5)};
  const Vec2 low{std::floor(point.x), std::floor(point.y)};
  const Vec2f share = to_float(point - low);
  const auto value_of = [&](std::uint8_t stored) {
    return holds_vectors_ ? static_cast<float>(stored) / 255 : linear_level(stored);
  };
  Color sum{0, 0, 0, 0};
  for (const int down : {0, 1}) {
    const int row = wrapped_texel(low.y + down, image.height, sampler_.wrap_v);
    for (const int right : {0, 1}) {
      const std::uint8_t* pixel =
          image.pixel(wrapped_texel(low.x + right, image.width, sampler_.wrap_u), row);
      const float weight =
          (right == 1 ? share.x : 1 - share.x) * (down == 1 ? share.y : 1 - share.y);
      sum = {sum.r + weight * value_of(pixel[0]), sum.g + weight * value_of(pixel[1]),
             sum.b + weight * value_of(pixel[2]),
             sum.a + weight * static_cast<float>(pixel[3]) / 255};
    }
  }
  return sum;
}

Color Finish::color_at(Vec2 uv, double footprint) const {
  if (!color_map) return {};
  Color color = look_up(*color_map, material.color_map.transform, uv, footprint);
  if (material.alpha_mode == AlphaMode::opaque) color.a = 1;
  if (material.alpha_mode == AlphaMode::mask) {
    color.a = color.a * material.color.a >= material.alpha_cutoff ? 1 : 0;
  }
  return color;
}

Vec3 Finish::emission_at(Vec2 uv, double footprint) const {
  if (!emission_map) return to_double(material.emission);
  const Color color = look_up(*emission_map, material.emission_map.transform, uv, footprint);
  return times_each(to_double(material.emission), {color.r, color.g, color.b});
}

Vec3 Finish::normal_at(Vec2 uv, double footprint) const {
  const Color color = look_up(*normal_map, material.normal_map.transform, uv, footprint);
  return {(2 * color.r - 1) * material.normal_scale, (2 * color.g - 1) * material.normal_scale,
          2 * color.b - 1};
}

std::vector<Finish> finishes_of(const std::vector<Material>& materials,
                                std::vector<std::string>& unreadable) {
  struct Use {
    const TextureImage* map;
    bool holds_vectors;
  };
  std::vector<Use> distinct;
  const auto number_of = [&](const TextureImage& map, bool holds_vectors) {
    const auto is_same = [&](const Use& other) {
      return other.holds_vectors == holds_vectors && other.map->sampler == map.sampler &&
             other.map->bytes.view() == map.bytes.view();
    };
    const auto number =
        static_cast<std::size_t>(std::ranges::find_if(distinct, is_same) - distinct.begin());
    if (number == distinct.size()) distinct.push_back({&map, holds_vectors});
    return number;
  };
  std::vector<std::array<std::size_t, 3>> numbers;
  numbers.reserve(materials.size());
  for (const Material& material : materials) {
    numbers.push_back({number_of(material.color_map, false),
                       number_of(material.emission_map, false),
                       number_of(material.normal_map, true)});
  }
  std::vector<std::shared_ptr<const MipMap>> decoded(distinct.size());
  parallel_for(distinct.size(), [&](std::size_t i) {
    const Use& use = distinct[i];
    if (std::optional<Image> image = decode_image(use.map->bytes)) {
      decoded[i] =
          std::make_shared<const MipMap>(std::move(*image), use.map->sampler, use.holds_vectors);
    }
  });

  std::vector<Finish> finishes;
  const auto drop = [&](TextureImage& map) {
    if (!map.bytes.empty() && std::ranges::count(unreadable, base_name(map.name)) == 0) {
      unreadable.push_back(base_name(map.name));
    }
    map = {};
  };
  for (std::size_t m = 0; m < materials.size(); ++m) {
    Finish& finish = finishes.emplace_back(Finish{materials[m], decoded[numbers[m][0]],
                                                  decoded[numbers[m][1]], decoded[numbers[m][2]]});
    Material& material = finish.material;
    if (!finish.color_map) drop(material.color_map);
    if (!material.emission_map.name.empty() &&
        (!finish.emission_map || material.emission_map.uv_set != 0)) {
      drop(material.emission_map);
      finish.emission_map = nullptr;
      material.emission = {};
    }
    if (material.normal_map.bytes.empty() || image_format(material.normal_map.bytes).needs_player) {
      drop(material.normal_map);
    }
    if (material.normal_map.bytes.empty() || material.normal_map.uv_set != 0)
      finish.normal_map = nullptr;
  }
  return finishes;
}

}  // namespace shatter
