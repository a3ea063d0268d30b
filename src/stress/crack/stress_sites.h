#pragma once

#include "stress/solve/field.h"

namespace shatter {

/// Points in the body whose density grows as the cube of the tension, so that twice the tension
/// gives cells half as wide. A tenth are spread evenly, so that calm parts still get cells.
[[nodiscard]] std::vector<Vec3> stress_sites(const StressField& field, int count, Random random);

}  // namespace shatter
