#include "read/read_image.h"

#include "base/fail.h"

namespace shatter {

Image read_image(InputFiles& files, const std::string& path) {
  auto image = decode_image(files.read(path));
  if (!image) {
    fail(ErrorKind::input,
         "{}: is not a whole PNG, JPEG, WebP, TGA or BMP image of up to {} pixels a side", path,
         max_image_side);
  }
  return std::move(*image);
}

}  // namespace shatter
