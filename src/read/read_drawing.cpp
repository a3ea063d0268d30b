#include "read/read_drawing.h"

#include "base/paths.h"
#include "base/text.h"
#include "image/decode.h"

namespace shatter {

Drawing read_drawing(InputFiles& files, const std::string& path, Warnings& warnings) {
  const FileLine file{path};
  std::string bytes = files.read(path);
  if (const std::optional<Image> image = decode_image(bytes)) {
    Drawing drawing = trace_cracks(*image);
    std::size_t points = 0;
    for (const Stroke& stroke : drawing.strokes) points += stroke.size();
    if (points == 0) {
      file.fail("the image shows no cracks; draw them as thin black lines on white, not as areas");
    }
    if (points > max_drawing_points) {
      file.fail(
          "the image is too busy for a crack pattern, with over {} points; use clean black lines "
          "on white",
          max_drawing_points);
    }
    return drawing;
  }
  const std::string text = decode_text(std::move(bytes));
  if (extension_of(path) != "svg" && !trimmed(text).starts_with('<')) {
    file.fail(
        "this is neither SVG nor a whole PNG, JPEG, BMP, TGA or GIF image of up to {} pixels a "
        "side; save it as one",
        max_image_side);
  }
  return parse_svg(text, path, warnings);
}

}  // namespace shatter
