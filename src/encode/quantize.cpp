#include "encode/quantize.h"

#include <algorithm>

#include "base/fail.h"
#include "base/parallel.h"
#include "encode/precision.h"
#include "encode/reduce_keys.h"

namespace shatter {
namespace {

/// The shares of the tolerance that rounding may use. Dense keeps a wide margin, for smooth slow
/// motion. Keyed leaves the rest to interpolation.
struct RoundingShares {
  double position, rotation;
};
constexpr RoundingShares dense_shares{0.25, 0.25};
constexpr RoundingShares keyed_shares{0.35, 0.55};

/// The part of `items` that is left without the repeats at each end, as [begin, end).
template <typename Item, typename Same>
std::pair<std::size_t, std::size_t> changing_part(const std::vector<Item>& items, Same same) {
  std::size_t end = items.size();
  while (end > 1 && same(items[end - 2], items.back())) --end;
  std::size_t begin = 0;
  while (begin + 1 < end && same(items[begin + 1], items.front())) ++begin;
  return {begin, end};
}

template <typename ItemAt>
FrameList frame_list(int frame_count, ItemAt item_at) {
  std::vector<packed::Word> items(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) items[frame] = item_at(frame);
  const auto [begin, end] = changing_part(items, std::equal_to<>());
  return {static_cast<int>(begin), {items.begin() + begin, items.begin() + end}};
}

/// A track starts one frame before its shard leads, so that the step into that frame can blend.
std::vector<packed::TrackKey> track_keys(const Tracks& tracks, Index shard, int leads_from,
                                         const Vec3& stored_pivot, const KeyFit& fit, bool keyed) {
  const int first = std::max(leads_from - 1, 0);
  const Vec3 arm = stored_pivot - tracks.poses[shard].position;
  std::vector<Pose> wanted(tracks.frame_count - first);
  std::vector<packed::TrackKey> keys(wanted.size());
  for (int frame = first; frame < tracks.frame_count; ++frame) {
    const Pose& pose = tracks.pose(frame, shard);
    const Quat rotation = normalized(pose.rotation);
    const Vec3 offset = pose.position + rotate(rotation, arm) - stored_pivot;
    if (!is_finite(offset)) {
      fail(ErrorKind::output, "the simulation lost shard {} at frame {}", shard, frame);
    }
    wanted[frame - first] = {offset, rotation};
    keys[frame - first] = {frame, false, packed::rounded(offset * (1 / fit.position_step)),
                           packed::quantize_rotation(rotation, fit.rotation_bits)};
  }
  const auto [begin, end] =
      changing_part(keys, [](const packed::TrackKey& a, const packed::TrackKey& b) {
        return a.offset == b.offset && a.rotation == b.rotation;
      });
  if (!keyed) return {keys.begin() + begin, keys.begin() + end};
  return reduce_keys(std::span(keys).subspan(begin, end - begin),
                     std::span(wanted).subspan(begin, end - begin), fit);
}

}  // namespace

QuantizedTracks quantize(const Tracks& tracks, std::span<const ShardShape> shapes,
                         Encoding encoding, const Vec3& gravity, double tolerance) {
  QuantizedTracks result{encoding == Encoding::keyed, tracks.frame_count, tracks.fps};
  const RoundingShares shares = result.keyed ? keyed_shares : dense_shares;
  result.position_step =
      choose_position_step(shares.position * tolerance, farthest_travel(tracks), !result.keyed);
  for (std::size_t axis = 0; axis < 3 && result.keyed; ++axis) {
    result.gravity[axis] =
        packed::from_short_float(packed::short_float(gravity[axis] / tracks.fps / tracks.fps));
  }

  const std::vector<Leadership> leaders = find_leaders(tracks, shapes);
  const bool led = std::ranges::any_of(leaders, [](const Leadership& l) { return l.from != 0; });
  const bool shrinks = std::ranges::any_of(tracks.scales, [](float scale) { return scale < 1; });

  result.shards.resize(shapes.size());
  parallel_for(shapes.size(), [&](std::size_t index) {
    const auto shard = static_cast<Index>(index);
    QuantizedShard& out = result.shards[shard];
    out.pivot = to_float(shapes[shard].pivot);
    if (const Leadership& leader = leaders[shard]; leader.from >= 0) {
      const double radius = leader.radius + distance(to_double(out.pivot), shapes[shard].pivot);
      out.rotation_bits = choose_rotation_bits(shares.rotation * tolerance, radius);
      const KeyFit fit{result.position_step, out.rotation_bits, result.gravity, radius, tolerance};
      out.keys = track_keys(tracks, shard, leader.from, to_double(out.pivot), fit, result.keyed);
    }
    if (led) {
      out.owners =
          frame_list(tracks.frame_count, [&](int frame) { return tracks.owner(frame, shard); });
    }
    if (shrinks) {
      out.scales = frame_list(tracks.frame_count, [&](int frame) {
        const float scale = std::clamp(tracks.scales[tracks.slot(frame, shard)], 0.0F, 1.0F);
        return static_cast<packed::Word>(std::lround(scale * packed::full_scale));
      });
    }
  });
  return result;
}

}  // namespace shatter
