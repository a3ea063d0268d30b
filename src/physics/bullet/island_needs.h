#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include "physics/bullet/solver_rows.h"

namespace shatter {

/// What more to spend on an island that the usual sweeps have not solved.
struct IslandNeeds {
  std::size_t exact_work = 0;  ///< The `most_work` of an exact solve, or 0 for none.
  bool is_masonry = false;     ///< Then blocks that only stand side by side can be left out of it.
  int more_sweeps = 0;         ///< If there is none, or it would cost more.
  std::vector<int> troubled;   ///< The bodies that are sinking into each other.
};

struct SweepFacts {
  btScalar seconds = 0;
  btScalar fall = 0;           ///< The speed that gravity adds in the step.
  btScalar overlap_share = 0;  ///< Of an overlap, that a row's m_rhsPenetration undoes.
  bool has_tumbled = false;  ///< Whether it is a heap of what fell, and not a thing that was built.
  btVector3 up;
};

/// Sweeps pass a load along one body at a time, and hardly at all through a light body to a heavy
/// one. That shows in a stack and under a boulder, but not in flying rubble. `gauges` is per
/// contact.
[[nodiscard]] IslandNeeds island_needs(const SolverRows& rows, std::span<const btScalar> gauges,
                                       const SweepFacts& facts);

/// The contacts within a few bodies of the `troubled` ones, in order.
[[nodiscard]] std::vector<Index> contacts_around(const SolverRows& rows,
                                                 std::span<const int> troubled);

}  // namespace shatter
