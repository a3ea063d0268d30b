#include "fuzzing.h"
#include "read/read_drawing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return shatter::fuzzing::parse_or_refuse(data, size, [](std::string_view text) {
    shatter::Warnings warnings;
    const shatter::Drawing drawing = shatter::parse_svg(text, "input", warnings);
    shatter::fuzzing::require(!drawing.strokes.empty() && drawing.page.x > 0 && drawing.page.y > 0);
    for (const shatter::Stroke& stroke : drawing.strokes) {
      for (const shatter::Vec2 point : stroke)
        shatter::fuzzing::require(std::isfinite(length(point)));
    }
  });
}
