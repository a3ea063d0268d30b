#include "encode/blend_table.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"

namespace shatter {

std::vector<int> with_blend_table(std::vector<int> crack_frames, const ShardMeshes& meshes,
                                  const Tracks& tracks) {
  std::vector<int> words = std::move(crack_frames);
  words.resize(meshes.first_blend + meshes.blends.size());
  for (std::size_t i = 0; i < meshes.blends.size(); ++i) {
    const Blend& blend = meshes.blends[i];
    words[meshes.first_blend + i] = static_cast<int>(words.size());
    words.push_back(static_cast<int>(blend.influences.size()) |
                    (blend.arm_exponent + arm_exponent_bias) << 8);
    words.push_back(static_cast<int>(blend.crack + 1));
    for (const Influence& influence : blend.influences) {
      const auto [x, y, z] = influence.arm;
      words.push_back(static_cast<int>(influence.shard) | influence.weight << influence_shard_bits);
      words.push_back(tearing_frame(influence, tracks));
      words.push_back((x + 128) | (y + 128) << 8 | (z + 128) << 16);
    }
  }
  words.push_back(static_cast<int>(meshes.first_blend));
  if (words.size() >= std::size_t{1} << 23) {
    fail(ErrorKind::request, "too many vertices bend for one texture; lower them with --triangles");
  }
  return words;
}

PoseMixer::PoseMixer(Index shard, const PlayedPose& own, double frame, int arm_exponent)
    : shard_(shard), own_(own), frame_(frame), arm_unit_(std::ldexp(1.0, arm_exponent)) {}

void PoseMixer::add(const Influence& influence, int tears_at, const PlayedPose& pose) {
  const double holds = std::clamp(tears_at - frame_, 0.0, 1.0);
  const double weight = influence.weight * holds * (influence.shard == shard_ ? 1 : own_.scale);
  if (weight <= 0) return;
  if (!first_) first_ = pose;
  const double share = dot(pose.rotation, first_->rotation) < 0 ? -weight : weight;
  const auto accumulate = [&](Quat& sum, const Quat& q) {
    sum = {sum.x + share * q.x, sum.y + share * q.y, sum.z + share * q.z, sum.w + share * q.w};
  };
  const Vec3 apart = first_->pivot - pose.pivot;
  const Vec3 t = pose.offset + rotate(pose.rotation, apart) - apart;
  accumulate(turn_, pose.rotation);
  accumulate(dual_, Quat{t.x, t.y, t.z, 0} * pose.rotation);

  const auto [x, y, z] = influence.arm;
  const Vec3 arm = Vec3{1.0 * x, 1.0 * y, 1.0 * z} * (weight * arm_unit_);
  arms_ += arm;
  turned_arms_ += rotate(pose.rotation, arm);
  total_ += weight;
}

PlayedPose PoseMixer::mixed() const {
  if (!first_ || own_.scale <= 0) return own_;
  const Quat t = dual_ * inverse(turn_);
  const Quat rotation = normalized(turn_);
  const Vec3 rounding = (turned_arms_ - rotate(rotation, arms_)) / total_;
  return {first_->pivot, Vec3{t.x, t.y, t.z} / dot(turn_, turn_) + rounding, rotation, own_.centre,
          own_.scale};
}

std::vector<PlayedPose> true_poses(const Tracks& tracks, int frame) {
  std::vector<PlayedPose> poses;
  poses.reserve(tracks.shard_count);
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    const Vec3& pivot = tracks.pose(0, shard).position;
    const Pose& pose = tracks.pose(frame, shard);
    poses.push_back(
        {pivot, pose.position - pivot, pose.rotation, pivot, tracks.scale(frame, shard)});
  }
  return poses;
}

PlayedPose blended_pose(Index shard, const Blend& blend, const Tracks& tracks, int frame,
                        std::span<const PlayedPose> poses) {
  PoseMixer mixer(shard, poses[shard], frame, blend.arm_exponent);
  for (const Influence& influence : blend.influences)
    mixer.add(influence, tearing_frame(influence, tracks), poses[influence.shard]);
  return mixer.mixed();
}

}  // namespace shatter
