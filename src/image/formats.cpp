#include "image/formats.h"

namespace shatter {

ImageFormat image_format(std::string_view bytes) {
  const auto has_at = [&](std::size_t offset, std::string_view mark) {
    return bytes.size() > offset && bytes.substr(offset).starts_with(mark);
  };
  if (has_at(0, "\x89PNG\r\n\x1a\n")) return {"png", "image/png"};
  if (has_at(0, "\xff\xd8\xff")) return {"jpg", "image/jpeg"};
  if (has_at(0, "RIFF") && has_at(8, "WEBP")) return {"webp", "image/webp"};
  if (has_at(0, "\xabKTX 20\xbb")) return {"ktx2", "image/ktx2", true};
  if (has_at(4, "ftypavi")) return {"avif", "image/avif", true};
  if (has_at(0, "DDS ")) return {"dds", "image/vnd-ms.dds", true};
  return {};
}

}  // namespace shatter
