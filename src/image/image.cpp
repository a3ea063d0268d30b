#include "image/image.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>

namespace shatter {
namespace {

/// The best level that costs no more than a small share of the bake, or else the fastest.
int deflate_level(std::size_t bytes) {
  if (bytes < 70'000) return 12;
  return bytes < 5'000'000 ? 6 : 1;
}

unsigned char* deflate_for_stb(unsigned char* data, int size, int* packed_size, int /*quality*/) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(deflate_level(size)), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* packed = static_cast<unsigned char*>(std::malloc(room));  // stb frees it.
  if (packed == nullptr) return nullptr;
  *packed_size =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, packed, room));
  return packed;
}

}  // namespace
}  // namespace shatter

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS shatter::deflate_for_stb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>
#pragma GCC diagnostic pop

namespace shatter {

Image::Image(int columns, int rows) : width(columns), height(rows), rgba(offset(0, rows)) {
  for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) rgba[alpha] = 255;
}

std::string to_png(const Image& image, PngFilter filter) {
  static std::mutex settings;  // stb keeps them in globals.
  const std::scoped_lock lock(settings);
  stbi_write_force_png_filter = static_cast<int>(filter);

  std::string bytes;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.rgba.data(),
                             4 * image.width) == 0) {
    throw std::bad_alloc();  // It has no other way to fail.
  }
  return bytes;
}

}  // namespace shatter
