#pragma once

#include "jobs/job.h"
#include "outputs/table.h"

namespace shatter {

// Each variant after the first is a whole bake with a manifest of its own, whose `files` name the
// first one's mesh.

/// "wall.v2" for variant 1 of "wall".
[[nodiscard]] std::string variant_name(const std::string& name, int variant);

/// As output_names(), for the recipe's levels of detail and each of its variants.
[[nodiscard]] std::vector<std::string> names_with_variants(const OutputKinds& kinds,
                                                           const Recipe& recipe);

/// The rows that each variant makes anew, since they depend on the motion.
[[nodiscard]] OutputKinds rows_of_a_variant(OutputKinds kinds);

/// The first variant's files that belong to no such row.
[[nodiscard]] OutputFiles shared_files(const OutputKinds& kinds, const OutputFiles& first);

/// Gives each shader, and each mesh's import settings, the name of the first variant's if they are
/// the same.
void share_repeated_files(OutputFiles& files, const OutputFiles& first);

/// What the first manifest says of a variant under `variants`.
[[nodiscard]] Value variant_entry(const Value& figures, const std::string& name,
                                  const OutputFiles& files, Value drawn);

/// Adds those of a variant's files that are its own, with keys such as "texture_v2".
void add_variant_files(OutputFiles& all, OutputFiles files, int variant);

}  // namespace shatter
