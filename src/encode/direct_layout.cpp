#include "encode/direct_layout.h"

#include <algorithm>

#include "encode/blend_table.h"
#include "encode/words.h"

namespace shatter::direct {
namespace {

using Header = std::array<Word, header_size>;

enum Flag : Word { wide_numbers = 1, with_chunks = 2, with_scales = 4 };

constexpr std::size_t counts_at = 2;
constexpr std::size_t floats_at = 9;  ///< Each takes two words: its low half, then its high half.

/// The members of a layout, in the header's order.
auto counts_in(TextureLayout& l) {
  return std::array{&l.shard_count,   &l.frame_count, &l.fps,     &l.first_frame,
                    &l.stored_frames, &l.crack_count, &l.row_bits};
}
auto floats_in(TextureLayout& l) {
  return std::array{&l.position_step, &l.corner.x, &l.corner.y, &l.corner.z, &l.cell};
}

Header header_of(TextureLayout layout) {
  Header header{};
  header[1] = (layout.bends ? bending_version : version) << packed::version_shift;
  if (layout.bytes == 3) header[1] |= wide_numbers;
  if (layout.chunks) header[1] |= with_chunks;
  if (layout.scales) header[1] |= with_scales;
  std::size_t at = counts_at;
  for (const int* count : counts_in(layout)) header[at++] = *count;
  for (const float* number : floats_in(layout)) {
    header[at++] = std::bit_cast<Word>(*number) & 0xffff;
    header[at++] = std::bit_cast<Word>(*number) >> 16;
  }

  Word hash = 2166136261;  // FNV-1a, a word at a time.
  for (const Word word : header) hash = (hash ^ word) * 16777619;
  // Five bits cannot hold a red of 131. Green is above blue, which tells which way is up.
  header[0] = 131 | (128 | hash >> 25) << 8 | (hash >> 18 & 127) << 16;
  return header;
}

Word upside_down(Word marker) {
  return (marker & 255) | (marker >> 16) << 8 | (marker & 0xff00) << 8;
}

}  // namespace

std::size_t TextureLayout::address(int plane, std::size_t shard, int frame) const {
  const auto row = static_cast<std::size_t>(table_rows()) + std::size_t{1} * plane * plane_rows();
  return (row << row_bits) + shard * stored_frames +
         std::clamp(frame - first_frame, 0, stored_frames - 1);
}

std::size_t TextureLayout::mirrored(std::size_t upper) const {
  return (height() - 1 - (upper >> row_bits)) << row_bits | (upper & (width() - 1));
}

Word TextureLayout::marker() const { return header_of(*this)[0]; }

void write_header(Image& image, const TextureLayout& layout) {
  const Header header = header_of(layout);
  for (std::size_t at = 0; at < header.size(); ++at) {
    put_word(image, at, header[at]);
    put_word(image, layout.mirrored(at), at == 0 ? upside_down(header[0]) : header[at]);
  }
}

TextureLayout read_header(const Image& image) {
  Header header{};
  for (std::size_t at = 0; at < header.size(); ++at) header[at] = word_at(image, at);
  if ((header[0] & 255) != 131) fail_damaged();
  check_layout_version(header[1] >> packed::version_shift, bending_version);

  TextureLayout layout{.bytes = (header[1] & wide_numbers) != 0 ? 3 : 2,
                       .chunks = (header[1] & with_chunks) != 0,
                       .scales = (header[1] & with_scales) != 0,
                       .bends = header[1] >> packed::version_shift == bending_version};
  std::size_t at = counts_at;
  for (int* count : counts_in(layout)) *count = static_cast<int>(header[at++]);
  at = floats_at;
  for (float* number : floats_in(layout)) {
    *number = std::bit_cast<float>(header[at] | header[at + 1] << 16);
    at += 2;
  }
  if (header != header_of(layout) || layout.row_bits > 24 || layout.width() != image.width ||
      layout.stored_frames < 1 || layout.slot_count() > image.rgba.size() ||
      layout.height() != image.height) {
    fail_damaged();
  }
  return layout;
}

}  // namespace shatter::direct
