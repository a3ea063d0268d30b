#pragma once

#include "base/warnings.h"

namespace shatter {

/// Why hits did not cut, so that a `[dynamic]` that cuts nothing can be told the true cause.
class CutMisses {
 public:
  /// A hit was at `speed`, where it would have taken `needed`.
  void note_weak(double speed, double needed);

  /// A hit was hard enough, but...
  void note_bonded() { met_bonded_ = true; }        ///< ...its shard was not loose,
  void note_full() { was_full_ = true; }            ///< ...no more shards were allowed,
  void note_small(double min_size, double needed);  ///< ...or its pieces would be too small.

  void note_cut() { has_cut_ = true; }

  /// Warns if nothing was cut. No hit slower than `threshold` need have been noted.
  void report(double threshold, Warnings& warnings) const;

 private:
  bool has_cut_ = false, met_bonded_ = false, was_full_ = false;
  double min_size_ = 0, needed_size_ = 0;  ///< For the largest shard that was too small.
  double speed_ = 0, needed_speed_ = 1;    ///< Of the hit that came nearest.
};

}  // namespace shatter
