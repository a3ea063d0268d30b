#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/value.h"
#include "scene/tracks.h"

namespace shatter {

/// A clip in the seconds that the shader takes.
struct AdapterClip {
  std::string name;
  double start = 0, duration = 0;
  bool loop = false;

  /// What to show once it is over: its end, or 0 if that is the intact model again. A texture can
  /// open a crack only once, so this is how a rebuild hides them.
  double after = 0;
};

/// At least one.
[[nodiscard]] std::vector<AdapterClip> adapter_clips(const Tracks& tracks);

/// Each with the members above, for JavaScript.
[[nodiscard]] Value clips_value(std::span<const AdapterClip> clips);

/// The entries of a GDScript dictionary, by name.
[[nodiscard]] std::string gdscript_clips(std::span<const AdapterClip> clips);

/// A constant for each clip, and the function ShatterClipTime.
[[nodiscard]] std::string hlsl_clips(std::span<const AdapterClip> clips);

}  // namespace shatter
