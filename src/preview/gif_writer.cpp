#include "preview/gif_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <cerrno>
#include <new>

#include "base/fail.h"

namespace shatter {
namespace {

constexpr std::uint8_t unchanged = GifWriter::max_colors;

void require_gif(int status) {
  if (status != GIF_OK && errno == ENOMEM) throw std::bad_alloc();
  if (status != GIF_OK) fail(ErrorKind::output, "giflib could not write the GIF");
}

int append_gif_bytes(GifFileType* file, const GifByteType* data, int size) {
  static_cast<std::string*>(file->UserData)->append(data, data + size);
  return size;
}

}  // namespace

GifWriter::GifWriter(int width, int height, const std::vector<Palette::Rgb>& colors)
    : width_(width),
      height_(height),
      bytes_(std::make_unique<std::string>()),
      file_(EGifOpen(bytes_.get(), append_gif_bytes, nullptr),
            [](GifFileType* file) { EGifCloseFile(file, nullptr); }),
      shown_(static_cast<std::size_t>(width) * height, unchanged) {
  require_gif(file_ ? GIF_OK : GIF_ERROR);
  std::array<GifColorType, 256> table{};
  for (std::size_t i = 0; i < colors.size(); ++i) {
    table[i] = {colors[i][0], colors[i][1], colors[i][2]};
  }
  const ColorMapObject map{256, 8, false, table.data()};
  EGifSetGifVersion(file_.get(), true);
  require_gif(EGifPutScreenDesc(file_.get(), width, height, 8, 0, &map));

  constexpr std::array<std::uint8_t, 3> loop_for_ever{1, 0, 0};
  require_gif(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
  require_gif(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
  require_gif(EGifPutExtensionBlock(file_.get(), loop_for_ever.size(), loop_for_ever.data()));
  require_gif(EGifPutExtensionTrailer(file_.get()));
}

void GifWriter::add(std::vector<std::uint8_t> indices, int delay) {
  int left = width_ - 1, right = 0, top = height_ - 1, bottom = 0;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const std::size_t at = static_cast<std::size_t>(y) * width_ + x;
      if (indices[at] == shown_[at]) {
        indices[at] = unchanged;
        continue;
      }
      shown_[at] = indices[at];
      left = std::min(left, x);
      right = std::max(right, x);
      top = std::min(top, y);
      bottom = y;
    }
  }
  left = std::min(left, right);
  top = std::min(top, bottom);

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, unchanged};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  require_gif(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  const int across = right - left + 1;
  require_gif(EGifPutImageDesc(file_.get(), left, top, across, bottom - top + 1, false, nullptr));
  for (int y = top; y <= bottom; ++y) {
    require_gif(
        EGifPutLine(file_.get(), &indices[static_cast<std::size_t>(y) * width_ + left], across));
  }
}

std::string GifWriter::finish() && {
  file_.reset();
  return std::move(*bytes_);
}

}  // namespace shatter
