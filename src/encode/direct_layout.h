#pragma once

#include <cstddef>
#include <span>

#include "encode/packed_layout.h"
#include "image/image.h"

/// The layout of direct textures. docs/reference/texture-layout.md specifies it, and
/// shaders/playback/direct.glsl reads it. None of this may change within a version.
namespace shatter::direct {

using packed::Word;

inline constexpr Word version = 1;
inline constexpr std::size_t header_size = 24;

/// What the header says. The shader has all of it as constants, and reads only the marker.
struct TextureLayout {
  int shard_count = 0;
  int frame_count = 0;
  int fps = 0;
  int first_frame = 0;    ///< Nothing changes before it...
  int stored_frames = 1;  ///< ...or after this many from there.
  int bytes = 2;          ///< In each number of a pose.
  bool chunks = false;
  bool scales = false;
  bool bends = false;   ///< Blends follow the cracks, and count among them.
  int crack_count = 0;  ///< 0 unless cracks are hidden.
  int row_bits = 0;     ///< The width is 2 to this power.
  float position_step = 0;
  Vec3f corner;    ///< Of the grid that pivots lie on.
  float cell = 0;  ///< Its spacing.

  [[nodiscard]] int width() const { return 1 << row_bits; }
  [[nodiscard]] std::size_t cracks_at() const {
    return header_size + std::size_t{scales ? 2U : 1U} * shard_count;
  }
  [[nodiscard]] int table_rows() const { return rows_for(cracks_at() + crack_count); }
  [[nodiscard]] int plane_rows() const { return rows_for(slot_count()); }
  [[nodiscard]] int scales_plane() const { return bytes + int{chunks}; }
  [[nodiscard]] int height() const {
    return 2 * (table_rows() + (scales_plane() + int{scales}) * plane_rows());
  }
  [[nodiscard]] std::size_t slot_count() const {
    return static_cast<std::size_t>(shard_count) * stored_frames;
  }

  /// The address of a shard's texel for a frame, in the upper half of a plane.
  [[nodiscard]] std::size_t address(int plane, std::size_t shard, int frame) const;

  /// The address of the texel that an upload upside down puts at `upper`.
  [[nodiscard]] std::size_t mirrored(std::size_t upper) const;

  [[nodiscard]] int rotation_bits() const { return 8 * bytes - 1; }

  /// The point that stands for a texel's three bytes, or for fractions of them.
  [[nodiscard]] Vec3 grid_point(const Vec3& cells) const {
    return to_double(corner) + cells * cell;
  }

  /// The point whose offsets are stored when there are chunks.
  [[nodiscard]] Vec3 middle() const { return grid_point({128, 128, 128}); }

  /// The first texel. It is a hash of the rest, so the shader of another bake shows magenta.
  [[nodiscard]] Word marker() const;

 private:
  [[nodiscard]] int rows_for(std::size_t texels) const {
    return static_cast<int>((texels + width() - 1) >> row_bits);
  }
};

void write_header(Image& image, const TextureLayout& layout);

/// Throws an input error unless the image has a sound header, and the size that it implies.
[[nodiscard]] TextureLayout read_header(const Image& image);

}  // namespace shatter::direct
