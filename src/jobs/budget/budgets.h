#pragma once

#include "base/value.h"
#include "recipe/recipe.h"

namespace shatter {

/// Throws an `unmet` error, with the figure and what would lower it, for each of the recipe's
/// budgets that `figures` exceeds. These are a manifest's, and those not there yet are passed over.
void check_budgets(const Recipe& recipe, const Value& figures);

}  // namespace shatter
