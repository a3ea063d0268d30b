#include "emit/gltf/joint_keys.h"

#include <algorithm>
#include <functional>

#include "base/parallel.h"
#include "scene/alone_frames.h"

namespace shatter {
namespace {

/// How far a vertex strays at `frame` if one channel is blended from key `before` to key `after`.
using ChannelError = std::function<double(int before, int after, int frame)>;

double blend_fraction(int before, int after, int frame) {
  return after == before ? 0 : static_cast<double>(frame - before) / (after - before);
}

Quat along_arc(const Quat& a, const Quat& b, double t) {
  const double angle = std::acos(std::min(std::abs(dot(a, b)), 1.0));
  if (angle < 1e-4) return nlerp(a, b, t);
  const double toward_b = std::sin(t * angle);
  return nlerp(a, b, toward_b / (std::sin((1 - t) * angle) + toward_b));
}

/// The furthest apart that two rotations put a unit vector.
double rotation_gap(const Quat& a, const Quat& b) {
  const Quat between = a * inverse(b);
  return 2 * length(Vec3{between.x, between.y, between.z});
}

/// Chooses keys that use at most `share` of each frame's budget, and takes what they use from it.
std::vector<int> choose_keys(const ChannelError& error, double share, std::vector<double>& budget,
                             bool ends_exactly) {
  constexpr double rounding_share = 1e-9;
  const int last = static_cast<int>(budget.size()) - 1;
  const auto fits = [&](int before, int after, int until) {
    for (int frame = before + 1; frame <= until; ++frame) {
      if (error(before, after, frame) > share * budget[frame]) return false;
    }
    return true;
  };

  std::vector<int> keys{0};
  const auto holds_to_end = [&](int key) {
    if (key == last) return true;
    return (!ends_exactly || error(key, key, last) <= rounding_share * budget[last]) &&
           fits(key, key, last);
  };
  while (!holds_to_end(keys.back())) {
    // Double the span while it fits, then halve the difference.
    const int before = keys.back();
    int good = before + 1;
    int bad = last + 1;
    while (bad - good > 1) {
      const int trial = bad > last ? std::min(2 * good - before, last) : (good + bad) / 2;
      (fits(before, trial, trial - 1) ? good : bad) = trial;
    }
    keys.push_back(good);
  }

  for (std::size_t k = 0; k < keys.size(); ++k) {
    const bool holds = k + 1 == keys.size();
    const int after = holds ? keys[k] : keys[k + 1];
    for (int frame = keys[k] + 1; frame < (holds ? last + 1 : after); ++frame) {
      budget[frame] -= error(keys[k], after, frame);
    }
  }
  return keys;
}

JointKeys reduce_joint(const Tracks& tracks, Index shard, double radius,
                       std::vector<double> budget) {
  std::vector<Pose> poses(tracks.frame_count);
  for (int frame = 0; frame < tracks.frame_count; ++frame) poses[frame] = tracks.pose(frame, shard);

  const bool ends_exactly = !tracks.clips.empty();
  JointKeys keys{.scale = {0}};
  if (!tracks.scales.empty()) {
    const auto scale = [&](int frame) { return double{tracks.scales[tracks.slot(frame, shard)]}; };
    const ChannelError error = [&](int before, int after, int frame) {
      const double t = blend_fraction(before, after, frame);
      return radius * std::abs(std::lerp(scale(before), scale(after), t) - scale(frame));
    };
    keys.scale = choose_keys(error, 0.25, budget, ends_exactly);

    // A speck within the tolerance would still be drawn, so the last key is the true end.
    int end = keys.scale.back();
    while (scale(end) != scale(tracks.frame_count - 1)) ++end;
    if (end > keys.scale.back()) keys.scale.push_back(end);
  }
  const ChannelError rotation_error = [&](int before, int after, int frame) {
    const double t = blend_fraction(before, after, frame);
    const Quat& a = poses[before].rotation;
    const Quat& b = poses[after].rotation;
    return radius * std::max(rotation_gap(nlerp(a, b, t), poses[frame].rotation),
                             rotation_gap(along_arc(a, b, t), poses[frame].rotation));
  };
  keys.rotation = choose_keys(rotation_error, 0.5, budget, ends_exactly);
  const ChannelError translation_error = [&](int before, int after, int frame) {
    const double t = blend_fraction(before, after, frame);
    return distance(lerp(poses[before].position, poses[after].position, t), poses[frame].position);
  };
  keys.translation = choose_keys(translation_error, 1, budget, ends_exactly);
  return keys;
}

}  // namespace

std::vector<JointKeys> joint_keys(const Tracks& tracks, const std::vector<double>& radii,
                                  double tolerance) {
  // The joints of one chunk stray separately, and the gaps between them would show as cracks.
  constexpr double share_while_attached = 0.05;
  const std::vector<int> attached = alone_frames(tracks);

  std::vector<JointKeys> keys(tracks.shard_count);
  parallel_for(keys.size(), [&](std::size_t shard) {
    std::vector<double> budget(tracks.frame_count, tolerance);
    std::fill_n(budget.begin(), attached[shard], share_while_attached * tolerance);
    keys[shard] = reduce_joint(tracks, static_cast<Index>(shard), radii[shard], std::move(budget));
  });
  return keys;
}

}  // namespace shatter
