#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

struct Tracks;

/// The name of a motion that is all one clip.
inline constexpr std::string_view default_clip_name = "break";

/// Times that differ by less than this share of a frame are on the same one.
inline constexpr double frame_slack = 1e-6;

/// A stretch of the frames that a game plays on its own.
struct ClipRange {
  std::string name;
  int first_frame = 0;
  int last_frame = 0;  ///< It is part of the clip, and may be the first of the next too.
  bool loop = false;   ///< Its last frame is its first again.

  friend bool operator==(const ClipRange&, const ClipRange&) = default;
};

/// The tracks' clips, or one of all their frames if they name none.
[[nodiscard]] std::vector<ClipRange> clips_of(const Tracks& tracks);

/// The frames of `clip` as tracks of their own, without their break frames.
[[nodiscard]] Tracks frames_of(const Tracks& tracks, const ClipRange& clip);

}  // namespace shatter
