#pragma once

#include <span>
#include <vector>

#include "clips/chunk_paths.h"

namespace shatter {

/// Chunks that hang together by bent bonds. Where nothing bends, each chunk is one.
struct BentBody {
  /// How a chunk hangs from an earlier one.
  struct Hinge {
    Index parent = no_index;  ///< None for the first chunk, and for any that has not moved.
    Vec3 point;               ///< At rest.
  };

  std::vector<RigidChunk> chunks;
  std::vector<Hinge> hinges;  ///< Per chunk.
};

/// The bodies as they are at `frame`, in order of their lowest leaders.
[[nodiscard]] std::vector<BentBody> bodies_at(const Fracture& fracture, const Tracks& tracks,
                                              int frame);

/// As follow_paths, with `path` for the first chunk. The others follow it, and at each step keep
/// the share `bent` of the bend that they have at `start`.
void carry_body(Tracks& tracks, const Fracture& fracture, const BentBody& body, int start,
                std::span<const Pose> path, std::span<const double> bent);

}  // namespace shatter
