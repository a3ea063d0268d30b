#pragma once

#include "physics/collision/hull_pair.h"

namespace shatter {

/// In a deck of thin plates, each is within a step's travel of many others, but can reach only the
/// next. This finds the pairs that have another plate between them, so that a deck costs time in
/// proportion to its height.
class Decks {
 public:
  /// Forgets the plates of the last step.
  void clear(std::size_t hull_count);

  /// Call for each pair of thin hulls that are near each other.
  void note(const PairSide& a, const PairSide& b, PairKey key);

  /// Call once all are noted.
  [[nodiscard]] bool has_plate_between(const PairSide& a, const PairSide& b, PairKey key) const;

 private:
  std::vector<std::array<double, 2>> nearest_;  ///< Per hull: m to the plate below, and above.
};

/// A falling deck is stopped all at once, by what its lowest plate meets. So the gap between two of
/// its plates may close by as much as they travel.
[[nodiscard]] double leeway_in_deck(const PairSide& a, const PairSide& b, double seconds);

}  // namespace shatter
