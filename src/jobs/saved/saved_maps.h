#pragma once

#include <optional>

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "geometry/mesh.h"
#include "read/input_files.h"

namespace shatter {

// The textures for previews of the manifest at `path`. What is missing is done without.

/// Adds the images that a fracture copied beside its MTL.
void add_saved_images(InputFiles& inputs, const std::string& path, const Value& manifest,
                      OutputFiles& files);

/// A bake's GLB, or else the model that it was made from, if that is nearby and has not changed.
/// Warns if there is neither.
[[nodiscard]] std::optional<Mesh> saved_maps(InputFiles& inputs, const std::string& path,
                                             const Value& manifest, Warnings& warnings);

}  // namespace shatter
