#include "emit/engines/adapter_clips.h"

#include <fmt/core.h>

#include <set>

#include "base/json.h"
#include "base/text.h"
#include "emit/engines/shader_port.h"

namespace shatter {
namespace {

bool is_as_at_first(const Tracks& tracks, int frame) {
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    if (tracks.pose(frame, shard) != tracks.pose(0, shard)) return false;
    if (tracks.scale(frame, shard) != tracks.scale(0, shard)) return false;
  }
  return true;
}

/// "SHATTER_CLIP_FIRST_HIT" for "first hit".
std::string constant_name(std::string_view name) {
  std::string constant = "SHATTER_CLIP_";
  for (const char c : lower_case(name)) {
    if (is_digit(c) || (c >= 'a' && c <= 'z')) {
      constant += is_digit(c) ? c : static_cast<char>(c - 'a' + 'A');
    } else if (!constant.ends_with('_')) {
      constant += '_';
    }
  }
  return constant;
}

}  // namespace

std::vector<AdapterClip> adapter_clips(const Tracks& tracks) {
  std::vector<AdapterClip> clips;
  const double fps = tracks.fps;
  for (const ClipRange& clip : clips_of(tracks)) {
    clips.push_back({clip.name, clip.first_frame / fps, (clip.last_frame - clip.first_frame) / fps,
                     clip.loop,
                     is_as_at_first(tracks, clip.last_frame) ? 0 : clip.last_frame / fps});
  }
  return clips;
}

Value clips_value(std::span<const AdapterClip> clips) {
  Value list = Value::list();
  for (const AdapterClip& clip : clips) {
    list.push_back(Value::table({{"name", clip.name},
                                 {"start", clip.start},
                                 {"duration", clip.duration},
                                 {"loop", clip.loop},
                                 {"after", clip.after}}));
  }
  return list;
}

std::string gdscript_clips(std::span<const AdapterClip> clips) {
  std::string text;
  for (const AdapterClip& clip : clips) {
    text += fmt::format(
        "\n\t{}: {{\"start\": {:.9f}, \"duration\": {:.9f}, \"loop\": {}, \"after\": {:.9f}}},",
        trimmed(to_json(clip.name)), clip.start, clip.duration, clip.loop, clip.after);
  }
  return text + '\n';
}

std::string hlsl_clips(std::span<const AdapterClip> clips) {
  std::string names;
  std::string choices;
  std::set<std::string> taken;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const AdapterClip& clip = clips[i];
    std::string name = constant_name(clip.name);
    while (name.ends_with('_') || !taken.insert(name).second) name += std::to_string(i);
    names += fmt::format("#define {} {}\n", name, i);
    choices += fmt::format("  if (index == {}) span = float4({:.9f}, {:.9f}, {:.9f}, {:d}.0);\n",
                           name, clip.start, clip.duration, clip.after, clip.loop);
  }
  return fill_slots(engine_source("clips.hlsl"), {{"@NAMES@", names}, {"@CHOICES@\n", choices}});
}

}  // namespace shatter
