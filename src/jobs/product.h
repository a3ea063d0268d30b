#pragma once

#include "jobs/fracture_model.h"

namespace shatter {

[[nodiscard]] std::size_t triangle_count(const Fracture& fracture);

/// The program and its version.
[[nodiscard]] std::string generator_name();

/// The keys that open every manifest.
[[nodiscard]] Value begin_manifest(const Job& job, const Fracture& fracture);

/// Closes `manifest`, and adds it to `files` as `name`. With no name, there are figures only.
[[nodiscard]] Product finish_product(const Job& job, const Fractured& fractured, Value manifest,
                                     OutputFiles files, const std::string& name);

}  // namespace shatter
