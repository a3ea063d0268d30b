#include "emit/transforms.h"

#include "base/number_text.h"
#include "base/parallel.h"

namespace shatter {

std::string transforms_csv(const Tracks& tracks) {
  std::vector<std::string> parts(static_cast<std::size_t>(tracks.frame_count) + 1);
  parts.front() = "frame,shard,x,y,z,qx,qy,qz,qw\n";
  parallel_for(parts.size() - 1, [&](std::size_t frame) {
    std::string& text = parts[frame + 1];
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      const auto& [at, turn] = tracks.pose(static_cast<int>(frame), shard);
      append_number(text, frame);
      text += ',';
      append_number(text, shard);
      for (const double number : {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w}) {
        text += ',';
        append_number(text, number);
      }
      text += '\n';
    }
  });
  return joined_parts(std::move(parts));
}

}  // namespace shatter
