// The bytes are the bits of a crack image, and also points of polylines on a coarse lattice. The
// prisms that both give must be closed and fill the block that they divide.

#include "fuzzing.h"
#include "geometry/measure.h"
#include "pattern/drawn/extruded_cut.h"
#include "read/read_drawing.h"

namespace shatter {
namespace {

Drawing bits_as_cracks(std::string_view bytes) {
  Image image{32, static_cast<int>(bytes.size() / 4)};
  image.rgba.clear();
  for (int bit = 0; bit < image.width * image.height; ++bit) {
    const std::uint8_t tone = (bytes[bit / 8] >> bit % 8 & 1) != 0 ? 0 : 255;
    image.rgba.insert(image.rgba.end(), {tone, tone, tone, 255});
  }
  return trace_cracks(image);
}

std::vector<Stroke> bytes_as_polylines(std::string_view bytes) {
  std::vector<Stroke> lines(1);
  for (const char byte : bytes) {
    if (byte == 0) lines.emplace_back();
    lines.back().push_back({(byte & 15) / 7.0 - 1, (byte >> 4 & 15) / 7.0 - 1});
  }
  return lines;
}

void require_prisms_fill(const CutterOptions& options) {
  double volume = 0;
  Box block;
  for (const Region& region : extruded_regions(options, {}, {{-1, -1, -1}, {1, 1, 1}}).items) {
    fuzzing::require(is_closed(region.cutter.surface));
    volume += volume_of(region.cutter.surface);
    block.add(region.bounds);
  }
  fuzzing::require(std::abs(volume / std::pow(block.size(), 3) - 1) < 1e-3);
}

}  // namespace
}  // namespace shatter

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return shatter::fuzzing::parse_or_refuse(data, size, [](std::string_view bytes) {
    shatter::require_prisms_fill(
        {.drawing = {"input", shatter::bits_as_cracks(bytes.substr(0, 128))}});
    shatter::require_prisms_fill({.polylines = shatter::bytes_as_polylines(bytes.substr(0, 24))});
  });
}
