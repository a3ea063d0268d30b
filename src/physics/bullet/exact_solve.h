#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <optional>

#include "physics/bullet/solver_rows.h"

namespace shatter {

/// Solves all rows at once, to within a speed of `accuracy`, however tall the island is and however
/// unlike its masses. It costs as much as a few hundred sweeps. Returns false, and changes nothing,
/// if a factoring would take over `most_work` (as in BlockSystem), or if there is no solution.
/// With `up`, the contacts of bodies that only stand side by side are left out, and bear nothing.
bool solve_exactly(const SolverRows& rows, double accuracy, std::size_t most_work,
                   const std::optional<btVector3>& up);

/// The same for the joints and what presses on them. Sweeps pass a load along a chain so slowly
/// that a steel bar would sway like rubber. `fall` is the speed that gravity adds in the step.
bool solve_joints(const SolverRows& rows, double accuracy, double fall);

}  // namespace shatter
