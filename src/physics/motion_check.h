#pragma once

#include "physics/props.h"

namespace shatter {

/// Measures how far a simulation strays from what solids can do.
class MotionCheck {
 public:
  MotionCheck(World& world, const Chunks& chunks, const Props& props)
      : world_(&world), chunks_(&chunks), props_(&props) {}

  /// Call at the end of each frame.
  void measure(int frame);

  /// Follows cut_shards, whose result is `parents`.
  void follow_cut(std::span<const Index> parents);

  /// Fills in the figures of `result`, and warns of what would show.
  void finish(Motion& result, Warnings& warnings) const;

 private:
  /// Shards that were where they cannot be.
  struct Fault {
    int frame = 0;
    std::vector<Index> shards;
    Index scenery = no_index;  ///< The body that they were in or went through, if any.
  };

  void warn_of_overlap(Warnings& warnings) const;

  World* world_;
  const Chunks* chunks_;
  const Props* props_;
  Intrusion deepest_;
  Fault overlap_;
  std::map<std::array<Index, 2>, Fault> losses_;  ///< By hull and scenery.
};

}  // namespace shatter
