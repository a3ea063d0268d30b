#include "preview/page_finishes.h"

#include <map>

#include "base/base64.h"
#include "image/decode.h"
#include "image/formats.h"

namespace shatter {
namespace {

/// A browser reads fewer formats than we do.
std::string image_for_browser(std::string_view bytes) {
  if (!image_format(bytes).mime_type.empty()) return std::string(bytes);
  const std::optional<Image> image = decode_image(bytes);
  return image ? to_png(*image) : "";
}

}  // namespace

void add_page_finishes(Value& bake, std::span<const Finish> finishes) {
  Value images = Value::list();
  std::map<std::string_view, std::size_t> numbers;
  const auto page_map = [&](const TextureImage& map) -> Value {
    if (map.bytes.empty()) return {};
    const auto [entry, is_new] = numbers.try_emplace(map.bytes, numbers.size());
    if (is_new) images.push_back(to_base64(image_for_browser(map.bytes)));
    const Vec2 shift = map.transform({0, 0});
    const Vec2 u = map.transform({1, 0}) - shift;
    const Vec2 v = map.transform({0, 1}) - shift;
    return Value::table({{"image", entry->second},
                         {"wrap", Value::list({static_cast<int>(map.sampler.wrap_u),
                                               static_cast<int>(map.sampler.wrap_v)})},
                         {"nearest", map.sampler.nearest},
                         {"place", Value::list({u.x, u.y, 0, 0, v.x, v.y, 0, 0, 0, 0, 1, 0, shift.x,
                                                shift.y, 0, 1})}});
  };
  Value list = Value::list();
  for (const Finish& finish : finishes) {
    const Material& material = finish.material;
    const AlphaMode mode = finish.has_opacity_map() ? material.alpha_mode : AlphaMode::opaque;
    list.push_back(Value::table(
        {{"maps", Value::list({page_map(material.color_map), page_map(material.normal_map),
                               page_map(material.emission_map)})},
         {"uniforms",
          Value::table(
              {{"alphaMode", static_cast<int>(mode)},
               {"alphaCutoff", material.alpha_cutoff / std::max(material.color.a, 1e-6F)},
               {"normalScale", material.normal_map.bytes.empty() ? 0 : material.normal_scale},
               {"emission", material.emission},
               {"unlit", material.unlit ? 1 : 0}})}}));
  }
  bake["finishes"] = std::move(list);
  bake["images"] = std::move(images);
}

}  // namespace shatter
