#include "scene/cracks.h"

#include <algorithm>

namespace shatter {
namespace {

/// Per shard: the first frame at which it is under its full size, or frame_count.
std::vector<int> shrink_frames(const Tracks& tracks) {
  std::vector<int> frames(tracks.shard_count, tracks.frame_count);
  for (int frame = tracks.frame_count - 1; frame >= 0 && !tracks.scales.empty(); --frame) {
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      if (tracks.scales[tracks.slot(frame, shard)] < 1) frames[shard] = frame;
    }
  }
  return frames;
}

/// Laminated glass and wood do. Metal stays whole until it tears.
bool cracks_as_it_yields(const Fracture& fracture, const Tracks& tracks, Index bond) {
  return !tracks.yield_frames.empty() &&
         std::ranges::any_of(fracture.bonds[bond].shards, [&](Index shard) {
           const Part& part = fracture.parts[fracture.shards[shard].part];
           return part.substance.residual < 1 || part.interior.is_see_through();
         });
}

}  // namespace

std::vector<int> crack_frames(const Fracture& fracture, const Tracks& tracks) {
  const std::vector<int> shrinks = shrink_frames(tracks);
  std::vector<int> frames;
  frames.reserve(fracture.cracks.size());
  for (const std::vector<Index>& bonds : fracture.cracks) {
    int first = tracks.frame_count;
    for (const Index bond : bonds) {
      const auto [a, b] = fracture.bonds[bond].shards;
      const int breaks = tracks.break_frames.empty() ? 1 : tracks.break_frames[bond];
      const int yields =
          cracks_as_it_yields(fracture, tracks, bond) ? tracks.yield_frames[bond] : breaks;
      first = std::min({first, breaks, yields, shrinks[a], shrinks[b]});
    }
    frames.push_back(first);
  }
  return frames;
}

std::vector<int> hidden_crack_frames(const Fracture& fracture, const Tracks& tracks) {
  std::vector<int> frames = crack_frames(fracture, tracks);
  if (std::ranges::all_of(fracture.parts, &Part::hides_cracks)) return frames;
  for (std::size_t crack = 0; crack < frames.size(); ++crack) {
    for (const Index bond : fracture.cracks[crack]) {
      for (const Index shard : fracture.bonds[bond].shards) {
        if (!fracture.parts[fracture.shards[shard].part].hides_cracks) frames[crack] = 0;
      }
    }
  }
  return frames;
}

}  // namespace shatter
