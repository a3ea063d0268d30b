#pragma once

#include "base/warnings.h"
#include "pipeline/load_model.h"
#include "read/input_files.h"
#include "recipe/fracture_keys.h"
#include "recipe/material_keys.h"

namespace shatter {

/// Each loads the files that the options name, other than the meshes of zones.
void load_level_files(FractureLevel& level, InputFiles& files, Warnings& warnings);
void load_material_files(MaterialOptions& material, InputFiles& files);

/// The pieces of a model, as a level with the pattern `islands` takes them.
[[nodiscard]] ModelParts load_islands(InputFiles& files, const std::string& path,
                                      const ModelOptions& model, const RepairOptions& repair,
                                      const FractureLevel& level, Warnings& warnings);

}  // namespace shatter
