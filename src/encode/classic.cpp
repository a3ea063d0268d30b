#include "encode/classic.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"

namespace shatter {
namespace {

std::uint8_t nearest_byte(double value) {
  return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0, 255.0)));
}

/// The point that a shard's texels follow is up to half a cell from its pivot, hence the margin.
/// The corners are floats, as the shader's are.
Box position_box_for(const Tracks& tracks) {
  Box box;
  for (const Pose& pose : tracks.poses) box.add(pose.position);
  box = box.padded(length(box.extent()) / 500);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    constexpr float far = std::numeric_limits<float>::max();
    box.min[axis] = std::nextafter(static_cast<float>(box.min[axis]), -far);
    box.max[axis] = std::nextafter(static_cast<float>(box.max[axis]), far);
  }
  return box;
}

void put_position(std::uint8_t* texel, const Box& box, const Vec3& position) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    texel[axis] = nearest_byte(255 * (position[axis] - box.min[axis]) / box.extent()[axis]);
  }
}

void put_classic_row(std::uint8_t* texel, const Tracks& tracks, Index shard, const Box& box) {
  // Following the decoded start, not the pivot, makes frame 0 exact.
  const Vec3 pivot = tracks.poses[shard].position;
  put_position(texel, box, pivot);
  const Vec3 followed = classic_position(box, texel);

  Quat previous;
  for (int frame = 0; frame < tracks.frame_count; ++frame, texel += 8) {
    const Pose& pose = tracks.pose(frame, shard);
    put_position(texel, box, place(pose, pivot, followed));
    if (!tracks.scales.empty()) {
      texel[3] = nearest_byte(255.0 * tracks.scales[tracks.slot(frame, shard)]);
    }
    const Quat q = dot(pose.rotation, previous) < 0 ? -pose.rotation : pose.rotation;
    texel[4] = nearest_byte(128 + 127 * q.x);
    texel[5] = nearest_byte(128 + 127 * q.y);
    texel[6] = nearest_byte(128 + 127 * q.z);
    texel[7] = nearest_byte(128 + 127 * q.w);
    previous = q;
  }
}

}  // namespace

void check_classic_fits(std::size_t shard_count, int frame_count, int max_side) {
  const std::size_t longest = std::max(shard_count, std::size_t{2} * frame_count);
  if (longest <= static_cast<std::size_t>(max_side)) return;
  const std::string need = longest == shard_count
                               ? fmt::format("a row for each of {} shards", shard_count)
                               : fmt::format("two columns for each of {} frames", frame_count);
  fail(ErrorKind::request,
       "a classic texture needs {}, past the limit of {} texels; try --encoding dense{}", need,
       max_side,
       longest <= limits::max_texture_side ? fmt::format(", or --max-texture-size {}", longest)
                                           : "");
}

Animation encode_classic(const Tracks& tracks, int max_side) {
  check_classic_fits(tracks.shard_count, tracks.frame_count, max_side);
  const int rows = static_cast<int>(tracks.shard_count);
  Animation animation{Encoding::classic,  Image(2 * tracks.frame_count, rows),
                      tracks.shard_count, tracks.frame_count,
                      tracks.fps,         position_box_for(tracks)};
  parallel_for(tracks.shard_count, [&](std::size_t shard) {
    put_classic_row(animation.image.pixel(0, rows - 1 - static_cast<int>(shard)), tracks,
                    static_cast<Index>(shard), animation.position_box);
  });
  return animation;
}

}  // namespace shatter
