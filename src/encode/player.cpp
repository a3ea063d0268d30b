#include "encode/player.h"

#include <algorithm>

#include "encode/blend.h"
#include "encode/blend_table.h"
#include "encode/classic.h"
#include "encode/direct.h"
#include "encode/words.h"

namespace shatter {
namespace {

constexpr int track_column = packed::pivot_columns;
constexpr int owners_column = track_column + packed::list_columns;

/// The first and the last item hold for all time before and after.
std::size_t item_at(const packed::List& list, int frame) {
  return list.address + std::max(0, std::min(frame - list.first, list.count - 1));
}

int frame_after(double frame) { return static_cast<int>(std::ceil(frame)); }

}  // namespace

Player::Player(const Animation& animation) : animation_(animation) {
  if (animation.encoding == Encoding::direct) {
    open_direct();
  } else if (animation.encoding != Encoding::classic) {
    open_packed();
  } else if (animation.image.width != 2 * animation.frame_count ||
             static_cast<Index>(animation.image.height) != animation.shard_count) {
    fail_damaged();
  }
}

void Player::open_direct() {
  direct_ = direct::read_header(animation_.image);
  if (static_cast<Index>(direct_.shard_count) != animation_.shard_count ||
      direct_.frame_count != animation_.frame_count) {
    fail_damaged();
  }
  cracks_at_ = direct_.cracks_at();
  crack_count_ = direct_.crack_count;
  if (direct_.bends) first_blend_ = word(cracks_at_ + crack_count_ - 1);
}

void Player::open_packed() {
  std::array<packed::Word, packed::header_size> header{};
  for (std::size_t at = 0; at < header.size(); ++at) header[at] = word(at);
  const Image& image = animation_.image;
  if (header[packed::marker_at] != packed::header_marker ||
      header[packed::check_at] != packed::check_pattern) {
    fail_damaged();
  }
  flags_ = header[packed::flags_at];
  check_layout_version(flags_ >> packed::version_shift, bending_version);
  if (header[packed::checksum_at] !=
          packed::checksum_of(header.data(), image.width, image.height) ||
      header[packed::shard_count_at] != animation_.shard_count ||
      static_cast<int>(header[packed::frame_count_at]) != animation_.frame_count) {
    fail_damaged();
  }
  scales_column_ = owners_column + (has(packed::has_owners) ? packed::list_columns : 0);
  cracks_at_ = cell(scales_column_ + (has(packed::has_scales) ? packed::list_columns : 0), 0);
  crack_count_ = header[packed::crack_count_at];
  if (flags_ >> packed::version_shift == bending_version)
    first_blend_ = word(cracks_at_ + crack_count_ - 1);
  plane_stride_ = std::size_t{header[packed::plane_stride_at]} * packed::plane_alignment;
  position_step_ = packed::from_short_float(header[packed::position_step_at]);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    gravity_[axis] = packed::from_short_float(header[packed::gravity_at + axis]);
  }
}

double Player::held(double frame) const {
  return std::clamp(frame, 0.0, animation_.frame_count - 1.0);
}

packed::Word Player::word(std::size_t address) const { return word_at(animation_.image, address); }

std::size_t Player::cell(int column, Index shard) const {
  return packed::header_size + std::size_t{animation_.shard_count} * column + shard;
}

packed::List Player::list(int column, Index shard) const {
  return packed::list_from(word(cell(column, shard)), word(cell(column + 1, shard)),
                           word(cell(column + 2, shard)));
}

packed::Numbers Player::planes(std::size_t address, std::size_t stride, int bytes) const {
  std::array<packed::Word, 3> bits{};
  for (int plane = 0; plane < bytes; ++plane) {
    const packed::Word texel = word(address + plane * stride);
    bits[0] |= (texel & 255) << 8 * plane;
    bits[1] |= (texel >> 8 & 255) << 8 * plane;
    bits[2] |= (texel >> 16) << 8 * plane;
  }
  return std::bit_cast<packed::Numbers>(bits);
}

packed::Numbers Player::numbers(std::size_t address, int bytes) const {
  packed::Numbers result = planes(address, plane_stride_, bytes);
  for (std::int32_t& number : result) number -= packed::bias_for(bytes);
  return result;
}

Vec3 Player::pivot(Index shard) const {
  return to_double(
      std::bit_cast<Vec3f>(planes(cell(0, shard), animation_.shard_count, packed::pivot_columns)));
}

Pose Player::stored_pose(std::size_t address, int rotation_bits) const {
  const int offset_bytes = has(packed::wide_offsets) ? 3 : 2;
  const int rotation_bytes = has(packed::wide_rotations) ? 3 : 2;
  return {packed::to_vector(numbers(address, offset_bytes)) * position_step_,
          packed::rotation_from(numbers(address + offset_bytes * plane_stride_, rotation_bytes),
                                rotation_bits)};
}

PlayedPose Player::track_pose(Index shard, double frame) const {
  const packed::List track = list(track_column, shard);
  if (track.count == 0 || track.rotation_bits < 1 || track.rotation_bits > 23) fail_damaged();
  const int whole = static_cast<int>(frame);
  std::size_t before = item_at(track, whole);
  std::size_t after = item_at(track, whole + 1);
  double t = frame - whole;
  Vec3 sag;

  if (has(packed::is_keyed)) {
    const auto frame_of = [&](std::size_t key) {
      return static_cast<int>(word(key - plane_stride_) >> 1);
    };
    before = track.address;
    after = track.address + track.count - 1;
    while (after - before > 1) {
      const std::size_t middle = (before + after) / 2;
      (frame_of(middle) <= whole ? before : after) = middle;
    }
    const double span = std::max(frame_of(after) - frame_of(before), 1);
    const double since = std::clamp(frame - frame_of(before), 0.0, span);
    t = since / span;
    if ((word(before - plane_stride_) & 1) != 0) sag = packed::sag(gravity_, since, span);
  }

  Pose pose = stored_pose(t < 1 ? before : after, track.rotation_bits);
  if (t > 0 && t < 1) {
    const Pose next = stored_pose(after, track.rotation_bits);
    pose = {lerp(pose.position, next.position, t) + sag,
            blend_rotations(pose.rotation, next.rotation, t)};
  }
  const Vec3 about = pivot(shard);
  return {about, pose.position, pose.rotation, about};
}

PlayedPose Player::classic_pose(Index shard, double frame) const {
  const Box& box = animation_.position_box;
  const std::uint8_t* rest = classic_texel(animation_.image, shard, 0);
  const std::uint8_t* before = classic_texel(animation_.image, shard, 2 * static_cast<int>(frame));
  const std::uint8_t* after = classic_texel(animation_.image, shard, 2 * frame_after(frame));
  const auto rotation_after = [](const std::uint8_t* texel) {
    return normalized(Quat{texel[4] - 128.0, texel[5] - 128.0, texel[6] - 128.0, texel[7] - 128.0});
  };
  const double t = frame - std::floor(frame);
  const Vec3 about = classic_position(box, rest);
  return {about, lerp(classic_position(box, before), classic_position(box, after), t) - about,
          blend_rotations(rotation_after(before), rotation_after(after), t), about,
          std::lerp(before[3], after[3], t) / 255};
}

PlayedPose Player::pose(Index shard, double frame) const {
  frame = held(frame);
  if (animation_.encoding == Encoding::classic) return classic_pose(shard, frame);
  if (animation_.encoding == Encoding::direct) {
    return direct_pose(animation_.image, direct_, shard, frame);
  }

  Index owner = shard;
  if (has(packed::has_owners)) {
    owner = word(item_at(list(owners_column, shard), frame_after(frame)));
  }
  PlayedPose pose = track_pose(owner, frame);
  if (has(packed::has_scales)) {
    const packed::List scales = list(scales_column_, shard);
    const double before = word(item_at(scales, static_cast<int>(frame)));
    const double after = word(item_at(scales, frame_after(frame)));
    pose.scale = std::lerp(before, after, frame - std::floor(frame)) / packed::full_scale;
    if (pose.scale < 1) pose.centre = pivot(shard);
  }
  return pose;
}

std::vector<PlayedPose> Player::poses(double frame) const {
  std::vector<PlayedPose> all(animation_.shard_count);
  for (Index shard = 0; shard < all.size(); ++shard) all[shard] = pose(shard, frame);
  return all;
}

PlayedPose Player::vertex_pose(Index shard, float u, double frame,
                               std::span<const PlayedPose> all) const {
  const Index blend = crack_at(std::abs(u));
  if (blend == no_index || blend < first_blend_) return all[shard];
  const std::size_t address = cracks_at_ + word(cracks_at_ + blend);
  const packed::Word head = word(address);
  PoseMixer mixer(shard, all[shard], held(frame), static_cast<int>(head >> 8) - arm_exponent_bias);
  for (std::size_t i = 0; i < std::min<std::size_t>(head & 255, Blend::most_influences); ++i) {
    const std::size_t at = address + 2 + 3 * i;
    Influence influence{word(at) & ((1U << influence_shard_bits) - 1),
                        static_cast<int>(word(at) >> influence_shard_bits)};
    if (influence.shard >= all.size()) fail_damaged();
    for (std::size_t axis = 0; axis < 3; ++axis)
      influence.arm[axis] = static_cast<std::int8_t>((word(at + 2) >> 8 * axis & 255) - 128);
    mixer.add(influence, static_cast<int>(word(at + 1)), all[influence.shard]);
  }
  return mixer.mixed();
}

bool Player::hides(Index crack, double frame) const {
  if (crack != no_index && crack >= first_blend_)
    crack = word(cracks_at_ + word(cracks_at_ + crack) + 1) - 1;
  return crack < crack_count_ &&
         frame_after(held(frame)) < static_cast<int>(word(cracks_at_ + crack));
}

}  // namespace shatter
