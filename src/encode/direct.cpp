#include "encode/direct.h"

#include <algorithm>

#include "base/limits.h"
#include "base/parallel.h"
#include "encode/blend.h"
#include "encode/precision.h"
#include "encode/words.h"

namespace shatter {
namespace {

using direct::TextureLayout;

/// The share of the tolerance that rounding the offset may use, and the same for the rotation. The
/// margin keeps slow motion smooth.
constexpr double direct_share = 0.25;

Vec3 swing_of(const Quat& rotation, const Vec3& arm) { return rotate(rotation, arm) - arm; }

float scale_at(const Tracks& tracks, int frame, Index shard) {
  return std::clamp(tracks.scale(frame, shard), 0.F, 1.F);
}

bool same_frames(const Tracks& tracks, int a, int b) {
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    if (tracks.pose(a, shard) != tracks.pose(b, shard) ||
        tracks.owner(a, shard) != tracks.owner(b, shard) ||
        scale_at(tracks, a, shard) != scale_at(tracks, b, shard)) {
      return false;
    }
  }
  return true;
}

/// Leaves out the frames at each end in which nothing changes.
void choose_frames(TextureLayout& layout, const Tracks& tracks) {
  int last = tracks.frame_count - 1;
  while (last > 0 && same_frames(tracks, last - 1, last)) --last;
  while (layout.first_frame < last && same_frames(tracks, 0, layout.first_frame + 1)) {
    ++layout.first_frame;
  }
  layout.stored_frames = last - layout.first_frame + 1;
}

/// The narrowest that is no taller than it is wide.
void choose_width(TextureLayout& layout) {
  layout.row_bits = 4;
  while (layout.height() > layout.width()) ++layout.row_bits;
}

void require_direct_fit(TextureLayout& layout, int max_side) {
  if (layout.width() <= max_side) return;
  TextureLayout narrower = layout;
  narrower.row_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(max_side))) - 1;
  if (narrower.height() <= max_side) {
    layout = narrower;
    return;
  }
  std::string advice = "try --encoding keyed, or use fewer shards or frames";
  if (layout.width() <= limits::max_texture_side) {
    advice = fmt::format("pass --max-texture-size {}, or {}", layout.width(), advice);
  }
  fail(ErrorKind::request, "the texture needs at least {} by {} texels, past the limit of {}; {}",
       layout.width(), layout.height(), max_side, advice);
}

/// Writes the texels of one bake.
class DirectWriter {
 public:
  DirectWriter(const Tracks& tracks, std::span<const ShardShape> shapes, double tolerance)
      : tracks_(tracks),
        shapes_(shapes),
        layout_{static_cast<int>(tracks.shard_count), tracks.frame_count, tracks.fps} {
    choose_frames(layout_, tracks);
    layout_.scales = std::ranges::any_of(tracks.scales, [](float scale) { return scale < 1; });
    for (std::size_t slot = 0; slot < tracks.owners.size() && !layout_.chunks; ++slot) {
      layout_.chunks = tracks.owners[slot] != slot % tracks.shard_count;
    }
    choose_grid();
    choose_precision(direct_share * tolerance);
  }

  [[nodiscard]] Image write(std::span<const int> crack_frames, bool bends, int max_side) {
    layout_.bends = bends;
    layout_.crack_count = static_cast<int>(crack_frames.size());
    choose_width(layout_);
    require_direct_fit(layout_, max_side);
    image_ = Image(layout_.width(), layout_.height());
    direct::write_header(image_, layout_);
    for (std::size_t crack = 0; crack < crack_frames.size(); ++crack) {
      put_twice(layout_.cracks_at() + crack, crack_frames[crack]);
    }
    parallel_for(shapes_.size(), [&](std::size_t shard) { put_track(static_cast<Index>(shard)); });
    return std::move(image_);
  }

 private:
  void choose_grid() {
    Box box;
    for (const ShardShape& shape : shapes_) box.add(shape.pivot);
    // In whole units of the coarsest float, so that the shader finds each grid point exactly.
    const Box room = box.padded(box.size());
    const Vec3 reach = max_each(abs_each(room.min), abs_each(room.max));
    const double unit = 2 * float_spacing(reach[max_axis(reach)]);
    const double cell = std::ceil(box.size() / 252 / unit) * unit;
    layout_.cell = static_cast<float>(cell);
    const Vec3 middle = packed::to_vector(packed::rounded(box.centre() / unit)) * unit;
    layout_.corner = to_float(middle - Vec3{128, 128, 128} * cell);
  }

  void choose_precision(double allowed_error) {
    // A point turns about a pivot by at most twice its distance from it.
    const double farthest_arm = layout_.cell * (layout_.chunks ? 128 : 1) * std::sqrt(3.0);
    const double travel = farthest_travel(tracks_) + 2 * farthest_arm;
    layout_.position_step = static_cast<float>(choose_position_step(allowed_error, travel, true));
    if (travel / layout_.position_step >= packed::bias_for(2)) layout_.bytes = 3;
    for (const Leadership& leader : find_leaders(tracks_, shapes_)) {
      rotation_bits_.push_back(choose_rotation_bits(allowed_error, leader.radius));
      if (rotation_bits_.back() > layout_.rotation_bits()) layout_.bytes = 3;
    }
  }

  /// Where a shard's pivot is on the grid, in cells.
  [[nodiscard]] Vec3 cells_of(Index shard) const {
    if (layout_.cell == 0) return {128, 128, 128};
    const Vec3 cells = (shapes_[shard].pivot - to_double(layout_.corner)) / layout_.cell;
    return min_each(max_each(cells, {}), {255, 255, 255});
  }

  /// A small shard needs few bits. The rest are zero, which costs the PNG little.
  [[nodiscard]] packed::Numbers rotation_numbers(const Quat& rotation, Index owner) const {
    const int unit = 1 << (layout_.rotation_bits() - rotation_bits_[owner]);
    const int most = (1 << layout_.rotation_bits()) - 1;
    packed::Numbers numbers = packed::quantize_rotation(rotation, layout_.rotation_bits());
    for (std::int32_t& number : numbers) {
      const int size = std::min((std::abs(number) + unit / 2) / unit * unit, most);
      number = number < 0 ? -size : size;
    }
    return numbers;
  }

  void put_twice(std::size_t address, packed::Word word) { put_pair(address, word, word); }

  void put_pair(std::size_t address, packed::Word upper, packed::Word lower) {
    put_word(image_, address, upper);
    put_word(image_, layout_.mirrored(address), lower);
  }

  /// The offset is that which puts the owner's true pivot in its place under the rounded rotation.
  void put_pose(Index shard, int frame, Index owner, const Vec3& tracked) {
    const Pose& pose = tracks_.pose(frame, owner);
    if (!is_finite(pose.position)) {
      fail(ErrorKind::output, "the simulation lost shard {} at frame {}", owner, frame);
    }
    const Vec3& pivot = shapes_[owner].pivot;
    const packed::Numbers rotation = rotation_numbers(normalized(pose.rotation), owner);
    const Vec3 swing =
        swing_of(packed::rotation_from(rotation, layout_.rotation_bits()), tracked - pivot);
    const packed::Numbers offset =
        packed::rounded((pose.position - pivot + swing) / layout_.position_step);
    const std::int32_t bias = packed::bias_for(layout_.bytes);
    for (int plane = 0; plane < layout_.bytes; ++plane) {
      put_pair(layout_.address(plane, shard, frame), bytes_of(offset, plane, bias),
               bytes_of(rotation, plane, bias));
    }
  }

  void put_track(Index shard) {
    const packed::Numbers own = packed::rounded(cells_of(shard));
    put_twice(direct::header_size + shard, bytes_of(own, 0));
    if (layout_.scales) {
      const packed::Numbers fine =
          packed::rounded((cells_of(shard) - packed::to_vector(own)) * 254.9);
      put_twice(direct::header_size + shapes_.size() + shard, bytes_of(fine, 0, 128));
    }
    const Vec3 tracked =
        layout_.chunks ? layout_.middle() : layout_.grid_point(packed::to_vector(own));
    for (int k = 0; k < layout_.stored_frames; ++k) {
      const int frame = layout_.first_frame + k;
      const Index owner = tracks_.owner(frame, shard);
      put_pose(shard, frame, owner, tracked);
      if (layout_.chunks) {
        put_twice(layout_.address(layout_.bytes, shard, frame),
                  bytes_of(packed::rounded(cells_of(owner)), 0));
      }
      if (layout_.scales) {
        put_twice(layout_.address(layout_.scales_plane(), shard, frame),
                  static_cast<packed::Word>(
                      std::lround(scale_at(tracks_, frame, shard) * packed::full_scale)));
      }
    }
  }

  const Tracks& tracks_;
  std::span<const ShardShape> shapes_;
  TextureLayout layout_;
  std::vector<int> rotation_bits_;  ///< Per shard, for when it leads.
  Image image_;
};

/// The offset and the rotation that a shard has for a frame.
Pose direct_stored(const Image& image, const TextureLayout& layout, Index shard, int frame) {
  const double bias = packed::bias_for(layout.bytes);
  Vec3 offset{-bias, -bias, -bias};
  Vec3 rotation = offset;
  for (int plane = 0; plane < layout.bytes; ++plane) {
    const std::size_t address = layout.address(plane, shard, frame);
    offset += channels_of(word_at(image, address)) * (1 << 8 * plane);
    rotation += channels_of(word_at(image, layout.mirrored(address))) * (1 << 8 * plane);
  }
  return {offset * layout.position_step,
          packed::rotation_from(packed::rounded(rotation), layout.rotation_bits())};
}

}  // namespace

Image encode_direct(const Tracks& tracks, std::span<const ShardShape> shapes,
                    std::span<const int> crack_frames, bool bends, double tolerance, int max_side) {
  return DirectWriter(tracks, shapes, tolerance).write(crack_frames, bends, max_side);
}

ImageSize direct_size(std::size_t shard_count, int frame_count) {
  TextureLayout layout{.shard_count = static_cast<int>(shard_count), .stored_frames = frame_count};
  choose_width(layout);
  return {layout.width(), layout.height()};
}

PlayedPose direct_pose(const Image& image, const TextureLayout& layout, Index shard, double frame) {
  const double t = frame - std::floor(frame);
  const int next = static_cast<int>(std::ceil(frame));
  Pose start = direct_stored(image, layout, shard, static_cast<int>(frame));
  Pose end = t > 0 ? direct_stored(image, layout, shard, next) : start;
  const std::size_t chunk_at = layout.address(layout.bytes, shard, next);
  const Vec3 own = channels_of(word_at(image, direct::header_size + shard));

  PlayedPose pose;
  pose.pivot = layout.grid_point(layout.chunks ? channels_of(word_at(image, chunk_at)) : own);
  if (layout.chunks) {
    start.position += swing_of(start.rotation, pose.pivot - layout.middle());
    end.position += swing_of(end.rotation, pose.pivot - layout.middle());
  }
  pose.offset = lerp(start.position, end.position, t);
  pose.rotation = t > 0 ? blend_rotations(start.rotation, end.rotation, t) : start.rotation;
  pose.centre = pose.pivot;
  if (!layout.scales) return pose;

  const auto scale = [&](int at) -> double {
    return word_at(image, layout.address(layout.scales_plane(), shard, at));
  };
  pose.scale = std::lerp(scale(static_cast<int>(frame)), scale(next), t) / packed::full_scale;
  if (pose.scale < 1) {
    const Vec3 fine = channels_of(word_at(image, direct::header_size + layout.shard_count + shard));
    pose.centre = layout.grid_point(own + (fine - Vec3{128, 128, 128}) / 255);
  }
  return pose;
}

}  // namespace shatter
