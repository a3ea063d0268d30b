#include "image/decode.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>
#include <memory>

#include "base/out_of_memory.h"
#include "image/formats.h"

namespace shatter {
namespace {

std::optional<Image> decode_webp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  ImageSize size;
  if (WebPGetInfo(data, bytes.size(), &size.width, &size.height) == 0 ||
      size.width > max_image_side || size.height > max_image_side) {
    return std::nullopt;
  }
  Image image(size.width, size.height);
  const auto decode = [&] {
    return WebPDecodeRGBAInto(data, bytes.size(), image.rgba.data(), image.rgba.size(),
                              4 * size.width);
  };
  if (unless_out_of_memory(decode) == nullptr) return std::nullopt;
  return image;
}

}  // namespace

std::optional<Image> decode_image(std::string_view bytes) {
  if (bytes.empty() || bytes.size() > INT_MAX) return std::nullopt;
  if (image_format(bytes).extension == "webp") return decode_webp(bytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  Image image;
  int channels = 0;
  const auto measure = [&] {
    return stbi_info_from_memory(data, size, &image.width, &image.height, &channels);
  };
  const auto decode = [&] {
    return stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4);
  };
  if (unless_out_of_memory(measure) == 0 || image.width > max_image_side ||
      std::abs(image.height) > max_image_side) {
    return std::nullopt;
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(unless_out_of_memory(decode),
                                                         stbi_image_free);
  if (!pixels || image.width < 1 || image.height < 1) return std::nullopt;
  image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
  return image;
}

}  // namespace shatter
