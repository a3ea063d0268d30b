#include "physics/timeline.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace shatter {
namespace {

/// Of an even share of the frames: what a stage must leave for each one after it.
constexpr double reserved_share = 0.5;

/// Frames without motion that show a rest. One could be the top of a bounce.
constexpr int resting_frames = 2;

double seconds_in_frame(const SimulationOptions& options) {
  return options.time_scale / options.fps;
}

/// When a release has reached every shard; 0 if there is none.
double release_end(const HoldOptions& hold, const Box& model) {
  if (!hold.enabled || !(hold.time || hold.at || hold.axis)) return 0;
  double way = 0;
  if (hold.at) way = distance(*hold.at, model.centre()) + length(model.extent()) / 2;
  if (hold.axis) way = dot(abs_each(normalized(*hold.axis)), model.extent());
  return hold.time.value_or(0) + way / hold.speed.value_or(model.size());
}

/// Whether a projectile may yet reach the model: it heads for it, or has still to come down.
bool is_incoming(const RigidBody& body, const Box& model, const Vec3& gravity) {
  if (body.state != BodyState::awake || body.rounding == 0) return false;
  const Vec3& at = body.pose.position;
  const Vec3 way = min_each(max_each(at, model.min), model.max) - at;
  if (length(way) <= body.rounding || dot(way, body.velocity) > 0) return true;
  return !body.pushed && dot(way, gravity) > 0;
}

}  // namespace

Timeline::Timeline(const SimulationOptions& options, const ModelFacts& model)
    : given_(&options), timed_(options), model_(model.bounds) {
  if (options.stages.empty()) return;
  const auto put_off = [](const std::string& stage, double& time) {
    if (!stage.empty()) time = infinity;
  };
  for (ForceOptions& force : timed_.forces) put_off(force.stage, force.time);
  for (ProjectileOptions& ball : timed_.projectiles) put_off(ball.stage, ball.time);
  for (ColliderOptions& collider : timed_.colliders) {
    for (ColliderKey& key : collider.keys) put_off(collider.stage, key.time);
  }
  stage_ = next_stage(0);
  begin_stage(0);
}

std::size_t Timeline::next_stage(std::size_t from) const {
  while (from < timed_.stages.size() && timed_.stages[from].is_skipped) ++from;
  return from;
}

void Timeline::begin_stage(int frame) {
  const double now = frame * seconds_in_frame(timed_);
  busy_until_ = clips_.empty() ? release_end(timed_.hold, model_) : now;

  // What names no stage keeps its time, and the first stage waits for it.
  const auto schedule = [&](const std::string& name, double given, double& time, double lasts) {
    if (name == stage().name) time = now + given;
    if (name == stage().name || (name.empty() && clips_.empty())) {
      busy_until_ = std::max(busy_until_, time + lasts);
    }
  };
  for (AnchorOptions& anchor : timed_.anchors) {
    if (anchor.until) schedule("", *anchor.until, *anchor.until, 0);
  }
  for (std::size_t i = 0; i < timed_.forces.size(); ++i) {
    const ForceOptions& force = given_->forces[i];
    schedule(force.stage, force.time, timed_.forces[i].time, force.duration.value_or(0));
  }
  for (std::size_t i = 0; i < timed_.projectiles.size(); ++i) {
    const ProjectileOptions& ball = given_->projectiles[i];
    schedule(ball.stage, ball.time, timed_.projectiles[i].time, 0);
  }
  for (std::size_t i = 0; i < timed_.colliders.size(); ++i) {
    const ColliderOptions& collider = given_->colliders[i];
    for (std::size_t k = 0; k < collider.keys.size(); ++k) {
      schedule(collider.stage, collider.keys[k].time, timed_.colliders[i].keys[k].time, 0);
    }
  }

  int left = timed_.frames - 1 - frame;
  int open_stages = 0;
  for (std::size_t i = 0; i < timed_.stages.size(); ++i) {
    if (i < stage_ && !timed_.stages[i].is_skipped) continue;
    const std::optional<int> fixed = timed_.stages[i].frames(timed_.fps);
    left -= fixed.value_or(0);
    open_stages += fixed ? 0 : 1;
  }
  const int reserve =
      std::max(1, static_cast<int>(reserved_share * left / std::max(open_stages, 1)));
  first_frame_ = frame;
  last_frame_ = frame + stage().frames(timed_.fps).value_or(left - reserve * (open_stages - 1));
}

void Timeline::end_forces(int frame) {
  const double now = frame * seconds_in_frame(timed_);
  for (ForceOptions& force : timed_.forces) {
    if (force.stage != stage().name) continue;
    if (force.time >= now - same_time) {
      force.time = infinity;
    } else if (force.duration || force.type != ForceType::explosion) {
      force.duration = std::min(force.duration.value_or(infinity), now - force.time - same_time);
    }
  }
  for (ProjectileOptions& ball : timed_.projectiles) {
    if (ball.stage == stage().name && ball.time >= now - same_time) ball.time = infinity;
  }
}

bool Timeline::is_at_rest(int frame, int last_motion, const World& world) const {
  const double busy_frames = std::ceil(busy_until_ / seconds_in_frame(timed_) - frame_slack);
  if (frame < std::max<double>(busy_frames, last_motion) + resting_frames) return false;
  return std::ranges::none_of(world.bodies(), [&](const RigidBody& body) {
    return is_incoming(body, model_, timed_.gravity);
  });
}

int Timeline::shrinking_end(int rest_frame) const {
  const ShrinkOptions& shrink = timed_.shrink;
  if (!shrink.enabled || !is_last_stage()) return rest_frame;
  const double start = shrink.time ? *shrink.time * timed_.fps : rest_frame;
  return static_cast<int>(
      std::clamp<double>(std::ceil(start + shrink.duration * timed_.fps), rest_frame, last_frame_));
}

bool Timeline::after_frame(int frame, int last_motion, const World& world, Warnings& warnings) {
  if (timed_.stages.empty()) {
    finished_ = frame + 1 >= timed_.frames;
    return false;
  }
  if (!stage().duration && !has_rested_ && is_at_rest(frame, last_motion, world)) {
    has_rested_ = true;
    last_frame_ = shrinking_end(frame);
  }
  if (frame < last_frame_) return false;

  if (!stage().duration && !has_rested_) {
    warnings.push_back(fmt::format(
        "the stage {} has not come to rest after its {} frames; raise simulation.frames, or give "
        "this [[stage]] a duration",
        excerpt(stage().name), frame - first_frame_));
  }
  end_forces(frame);
  finished_ = is_last_stage();
  clips_.push_back({stage().name, first_frame_, frame, stage().loop.value_or(false)});
  has_rested_ = false;
  if (finished_) return false;
  stage_ = next_stage(stage_ + 1);
  begin_stage(frame);
  return true;
}

}  // namespace shatter
