#pragma once

#include "physics/breaking/chunks.h"

namespace shatter {

/// Finds the chunks that a moving collider squeezes, directly or through other bodies, against
/// something that cannot give way. Nothing stops a collider, so they have to.
class Jams {
 public:
  /// Call after each step. Returns where such chunks, which come first, are pressed hardest.
  [[nodiscard]] std::vector<Hit> find(const Chunks& chunks, double last_step);

 private:
  std::vector<int> steps_;  ///< Per body: for how many in a row it has been squeezed.
};

}  // namespace shatter
