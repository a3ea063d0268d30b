#include "preview/action.h"

#include <algorithm>
#include <numeric>

#include "base/cancellation.h"

namespace shatter {
namespace {

/// The distance within which lies a share of the shards, counted half by number and half by volume.
double distance_holding(const Clip& clip, const std::vector<double>& distances, double share) {
  std::vector<Index> order(distances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index shard) { return distances[shard]; });
  double volume = 0;
  for (const ClipShard& shard : clip.shards) volume += shard.volume;
  double held = 0;
  for (const Index shard : order) {
    held += 0.5 / count_of(order) + 0.5 * clip.shards[shard].volume / volume;
    if (held >= share) return distances[shard];
  }
  return distances[order.back()];
}

/// Per frame: how far shards have moved since the frame before, on average and in model sizes.
/// Moving all together, as in a fall, counts for less than moving apart.
std::vector<double> activity_of(const Clip& clip, const Player& player) {
  constexpr Index most_shards = 500;
  const Index stride = 1 + count_of(clip.shards) / most_shards;
  const auto corners_at = [&](int frame) {
    std::vector<Vec3> corners;
    for (Index shard = 0; shard < clip.shards.size(); shard += stride) {
      corners.push_back(player.pose(shard, frame).place(clip.shards[shard].box.max) /
                        clip.box.size());
    }
    return corners;
  };
  std::vector<double> activity(player.frame_count());
  std::vector<Vec3> before = corners_at(0);
  for (int frame = 1; frame < player.frame_count(); ++frame) {
    throw_if_cancelled();
    const std::vector<Vec3> now = corners_at(frame);
    Vec3 common;
    for (std::size_t i = 0; i < now.size(); ++i) common += (now[i] - before[i]) / count_of(now);
    for (std::size_t i = 0; i < now.size(); ++i) {
      activity[frame] += length(now[i] - before[i] - 0.9 * common) / count_of(now);
    }
    before = now;
  }
  return activity;
}

/// The last frame, or if the model is whole again by then, one in the middle.
int frame_of_debris(const Clip& clip, const Player& player) {
  const int last = player.frame_count() - 1;
  for (Index shard = 0; shard < clip.shards.size(); ++shard) {
    if (player.pose(shard, last).offset != Vec3{}) return last;
  }
  return last / 2;
}

}  // namespace

std::vector<Vec3> subject_at(const Clip& clip, const Player& player, double frame) {
  std::vector<PlayedPose> poses;
  std::vector<Vec3> centres;
  for (Index shard = 0; shard < clip.shards.size(); ++shard) {
    poses.push_back(player.pose(shard, frame));
    centres.push_back(poses.back().place(clip.shards[shard].pivot));
  }
  Vec3 middle;
  std::vector<double> values(centres.size());
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::ranges::transform(centres, values.begin(), [&](const Vec3& at) { return at[axis]; });
    middle[axis] = distance_holding(clip, values, 0.5);
  }
  std::ranges::transform(centres, values.begin(),
                         [&](const Vec3& at) { return distance(at, middle); });
  const double reach = std::max(1.15 * distance_holding(clip, values, 0.8), 1.3 * clip.box.size());

  std::vector<Vec3> points;
  for (Index shard = 0; shard < clip.shards.size(); ++shard) {
    if (values[shard] > reach) continue;
    const Box& box = clip.shards[shard].box;
    for (int corner = 0; corner < 8; ++corner) {
      const auto side = [&](int bit) -> const Vec3& { return (corner & bit) ? box.max : box.min; };
      points.push_back(poses[shard].place({side(1).x, side(2).y, side(4).z}));
    }
  }
  if (points.empty()) points = {clip.box.min, clip.box.max};
  if (clip.model.ground && std::abs(middle.y - *clip.model.ground) < 4 * clip.box.size()) {
    points.push_back({middle.x, *clip.model.ground, middle.z});
  }
  return points;
}

std::vector<Vec3> subject_throughout(const Clip& clip, const Player& player) {
  Box stage = clip.box.padded(2.5 * clip.box.size());
  if (clip.model.ground && *clip.model.ground > clip.box.min.y - 8 * clip.box.size()) {
    stage.min.y = std::min(stage.min.y, *clip.model.ground - clip.box.size());
  }
  std::vector<Vec3> points;
  for (const double frame : telling_frames(clip, player, 12)) {
    for (const Vec3& point : subject_at(clip, player, frame)) {
      if (stage.contains(point)) points.push_back(point);
    }
  }
  if (points.empty()) points = {clip.box.min, clip.box.max};
  return points;
}

ViewAngles best_view(const Clip& clip) {
  ViewAngles angles = view_for(clip.box);
  if (!clip.animation) return angles;
  const Player player(*clip.animation);
  const Vec3 to_eye = rotate(rotation_about({0, 1, 0}, radians(angles.yaw)), {0, 0, 1});
  double standing = 0, ahead = 0, behind = 0;  // Volumes.
  const int frame = frame_of_debris(clip, player);
  for (Index shard = 0; shard < clip.shards.size(); ++shard) {
    const auto& [pivot, volume, box] = clip.shards[shard];
    const Vec3 moved = player.pose(shard, frame).place(pivot) - pivot;
    const bool stands = length(moved) < 0.01 * clip.box.size();
    (stands ? standing : dot(moved, to_eye) > 0 ? ahead : behind) += volume;
  }
  if (standing > ahead + behind && behind > 2 * ahead) angles.yaw += 180;
  return angles;
}

int last_moving_frame(const Clip& clip, const Player& player) {
  const std::vector<double> activity = activity_of(clip, player);
  const double total = std::accumulate(activity.begin(), activity.end(), 0.0);
  int frame = player.frame_count() - 1;
  for (double left = 0; frame > 0 && left + activity[frame] < total / 1000; --frame) {
    left += activity[frame];
  }
  return frame;
}

std::vector<double> telling_frames(const Clip& clip, const Player& player, int count) {
  std::vector<double> story = activity_of(clip, player);
  // The root gives slow settling its share, and a trace of time spreads out a clip that is still.
  for (double& step : story) step = std::sqrt(step) + 1e-9;
  std::partial_sum(story.begin(), story.end(), story.begin());

  std::vector<double> frames{0};
  const double last = player.frame_count() - 1;
  for (int k = 1; k < count && frames.back() < last; ++k) {
    // The first moments of a break change most.
    const double share = std::pow(k / (count - 1.0), 1.5);
    const auto reached = std::ranges::lower_bound(story, share * story.back()) - story.begin();
    frames.push_back(
        k + 1 == count ? last : std::clamp(static_cast<double>(reached), frames.back() + 1, last));
  }
  return frames;
}

}  // namespace shatter
