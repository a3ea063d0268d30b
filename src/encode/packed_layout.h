#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "geometry/rotation.h"

/// The layout that dense and keyed textures share. docs/reference/texture-layout.md specifies it,
/// and shaders/playback/packed.glsl reads it. None of this may change within a version.
namespace shatter::packed {

/// The 24 bits of a texel's colour, with red lowest.
using Word = std::uint32_t;

inline constexpr Word word_mask = 0xffffff;
inline constexpr Word header_marker = 0x00ff80;
inline constexpr Word footer_marker = 0xff0080;
inline constexpr Word check_pattern = 0x0ceb03;
inline constexpr Word version = 1;
inline constexpr Word full_scale = 32768;

enum HeaderWord : std::size_t {
  marker_at,
  check_at,
  flags_at,
  shard_count_at,
  frame_count_at,
  fps_at,
  plane_stride_at,
  position_step_at,
  checksum_at,
  gravity_at,  ///< Three words.
  crack_count_at = 12,
  header_size = 16,
};

enum Flag : Word {
  is_keyed = 1,
  wide_offsets = 2,
  wide_rotations = 4,
  has_owners = 8,
  has_scales = 16,
  has_cracks = 32,
};

inline constexpr int version_shift = 16;   ///< In the word of flags.
inline constexpr int plane_alignment = 4;  ///< The header gives the stride in these units.
inline constexpr int pivot_columns = 4;    ///< At the start of the shard table.
inline constexpr int list_columns = 3;     ///< For each of the track, owners and scales.
inline constexpr int frame_bits = 17;
inline constexpr Word frame_mask = (1U << frame_bits) - 1;

/// Where a shard's items are.
struct List {
  std::size_t address = 0;
  int count = 0;
  int first = 0;          ///< The frame of the first item.
  int rotation_bits = 0;  ///< Of a track.
};

constexpr std::array<Word, list_columns> words_of(const List& list) {
  return {static_cast<Word>(list.address & word_mask),
          static_cast<Word>(list.count | list.address >> 24 << frame_bits),
          static_cast<Word>(list.first | list.rotation_bits << frame_bits)};
}

constexpr List list_from(Word low, Word middle, Word high) {
  return {low | std::size_t{middle >> frame_bits} << 24, static_cast<int>(middle & frame_mask),
          static_cast<int>(high & frame_mask), static_cast<int>(high >> frame_bits)};
}

/// `header` holds at least the words before checksum_at.
constexpr Word checksum_of(const Word* header, int width, int height) {
  auto sum = static_cast<Word>(257 * width + height);
  for (std::size_t at = check_at; at < checksum_at; ++at) sum += header[at];
  return sum & word_mask;
}

/// The top 24 bits of a float, rounded.
constexpr Word short_float(double value) {
  return (std::bit_cast<Word>(static_cast<float>(value)) + 128) >> 8;
}
constexpr double from_short_float(Word word) { return std::bit_cast<float>(word << 8); }

using Numbers = std::array<std::int32_t, 3>;

/// What is added to signed numbers to store them in `bytes` bytes each.
constexpr std::int32_t bias_for(int bytes) { return 1 << (8 * bytes - 1); }

/// One stored pose of a track.
struct TrackKey {
  int frame = 0;
  bool falls = false;  ///< The way to the next key is a parabola under gravity.
  Numbers offset{};
  Numbers rotation{};
};

constexpr Vec3 to_vector(const Numbers& n) { return {1.0 * n[0], 1.0 * n[1], 1.0 * n[2]}; }

inline Numbers rounded(const Vec3& v) {
  const auto nearest = [](double x) {
    return static_cast<std::int32_t>(x + std::copysign(0.5, x));
  };
  return {nearest(v.x), nearest(v.y), nearest(v.z)};
}

/// Modified Rodrigues parameters: three numbers from -1 to 1, zero for no rotation, and a decoder
/// needs neither a root nor a branch.
inline Numbers quantize_rotation(const Quat& q, int bits) {
  const double scale = std::copysign(((1 << bits) - 1) / (1 + std::abs(q.w)), q.w);
  return rounded(Vec3{q.x, q.y, q.z} * scale);
}

constexpr Quat rotation_from(const Numbers& numbers, int bits) {
  const Vec3 s = to_vector(numbers) * (1.0 / ((1 << bits) - 1));
  const double k = 2 / (1 + dot(s, s));
  return {k * s.x, k * s.y, k * s.z, k - 1};
}

/// How far free fall lies from the straight line between two keys. Times are in frames.
constexpr Vec3 sag(const Vec3& gravity, double since, double span) {
  return gravity * (0.5 * since * (since - span));
}

}  // namespace shatter::packed
