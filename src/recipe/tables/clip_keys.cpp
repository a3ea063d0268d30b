#include "recipe/tables/clip_keys.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "clips/rebuild.h"
#include "recipe/key_value.h"
#include "recipe/keys.h"

namespace shatter {
namespace {

constexpr double longest_clip = 1e5;  // s

/// Unless `frames` is given. Stages end when they rest, so ample room costs nothing.
constexpr int frames_for_a_stage = 900;

void stage_table_keys(Keys& keys, StageOptions& stage) {
  keys.add("name", stage.name, "The name of its clip.").required();
  keys.add("duration", stage.duration, "How long its clip is.")
      .unit("s")
      .above(0)
      .at_most(longest_clip)
      .by_default("until the debris rests");
  keys.add("loop", stage.loop, "Closes its motion, so that it ends as it begins.")
      .by_default("false");
  keys.check(
      [&] { return stage.loop == true && !stage.duration ? "a loop needs a duration" : ""; });
}

void rebuild_keys(Keys& keys, RebuildOptions& rebuild) {
  keys.add("duration", rebuild.duration, "How long its clip is.")
      .unit("s")
      .above(0)
      .at_most(longest_clip);
  keys.add("at", rebuild.at, "The model grows back from this point.")
      .unit("m")
      .range(-1e9, 1e9)
      .by_default("from the bottom up");
}

template <typename Item>
std::string unknown_stage(std::string_view table, const std::vector<Item>& items,
                          const Words& names) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].stage.empty() || std::ranges::count(names, items[i].stage) > 0) continue;
    return fmt::format("{}.{}.stage is {}, but {}", table, i, excerpt(items[i].stage),
                       names.empty() ? "the recipe has no [[stage]]"
                                     : "it must be the name of a [[stage]]: " + listed(names));
  }
  return "";
}

std::string stage_name_fault(const SimulationOptions& options) {
  Words names;
  for (const StageOptions& stage : options.stages) {
    if (std::ranges::count(names, stage.name) > 0 ||
        (options.rebuild.enabled && stage.name == rebuild_clip_name)) {
      return fmt::format("two clips are named {}; rename a [[stage]]", excerpt(stage.name));
    }
    names.push_back(stage.name);
  }
  std::string fault = unknown_stage("force", options.forces, names);
  if (fault.empty()) fault = unknown_stage("projectile", options.projectiles, names);
  return fault.empty() ? unknown_stage("collider", options.colliders, names) : fault;
}

std::string clip_length_fault(const SimulationOptions& options) {
  std::int64_t needed = rebuild_frames(options.rebuild, options.fps);
  if (options.stages.empty()) {
    if (needed + options.frames <= limits::max_frames) return "";
    return fmt::format("the break and its [rebuild] take {} frames, past the limit of {}",
                       needed + options.frames, limits::max_frames);
  }
  ++needed;
  for (const StageOptions& stage : options.stages) needed += stage.frames(options.fps).value_or(1);
  if (needed <= options.frames) return "";
  return fmt::format(
      "the clips need at least {} frames, but simulation.frames, which is the most for all of them "
      "together, is {}",
      needed, options.frames);
}

std::string combination_fault(const SimulationOptions& options) {
  for (const StageOptions& stage : options.stages) {
    if (stage.loop != true) continue;
    if (std::ranges::count(options.projectiles, stage.name, &ProjectileOptions::stage) > 0) {
      return fmt::format("the stage {} loops, so it cannot launch a [[projectile]]",
                         excerpt(stage.name));
    }
    const bool is_last = &stage == &options.stages.back();
    if (is_last && options.shrink.enabled) {
      return "[shrink] cannot end a loop; add a [[stage]] after it";
    }
  }
  return "";
}

}  // namespace

void clip_keys(Keys& keys, SimulationOptions& options) {
  keys.table("stage", options.stages, stage_table_keys,
             "A clip that goes on from the one before, with the damage kept.")
      .then([&options] {
        if (options.stages.empty()) return;
        options.frames = static_cast<int>(
            std::min<std::size_t>(frames_for_a_stage * options.stages.size(), limits::max_frames));
      });
  keys.switch_table("rebuild", options.rebuild, rebuild_keys,
                    "A last clip, in which the shards fly home.");
  keys.check([&options] { return stage_name_fault(options); });
  keys.check([&options] { return clip_length_fault(options); });
  keys.check([&options] { return combination_fault(options); });
}

void stage_key(Keys& keys, std::string& stage) {
  keys.add("stage", stage, "The name of the `[[stage]]` from whose start its times count.");
}

void followed_keys(Keys& keys, ColliderOptions& collider) {
  FollowedAnimation& followed = collider.followed;
  keys.add("animation", followed.enabled, "Follows the animation of its glTF or FBX mesh.")
      .by_default("false");
  keys.add("animation", followed.name, "Follows the animation of this name.");
  keys.add("objects", followed.objects, "The objects of that mesh to use; * and ? are wildcards.")
      .by_default("all");
  keys.add("time", followed.time, "When that animation starts.")
      .unit("s")
      .range(0, longest_clip)
      .by_default("0");
  keys.check([&]() -> std::string {
    if (!followed.is_wanted()) {
      return followed.time || !followed.objects.empty() ? "time and objects need an animation" : "";
    }
    if (collider.zone.mesh.path.empty()) return "animation needs a mesh to take it from";
    return collider.keys.empty() && collider.rotation == Vec3{}
               ? ""
               : "a collider that follows an animation takes no keys or rotation";
  });
}

}  // namespace shatter
