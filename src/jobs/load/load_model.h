#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/warnings.h"
#include "read/input_files.h"
#include "read/read_mesh.h"
#include "repair/repair.h"

namespace shatter {

/// A mesh file, ready to cut.
struct Model {
  Solid solid;
  RepairReport repairs;
  double read_seconds = 0, repair_seconds = 0;
};

/// Reads and repairs a mesh. Warns if its size suggests other units than metres, or if repair
/// changed its shape.
[[nodiscard]] Model load_model(InputFiles& files, const std::string& path,
                               const ModelOptions& model, const RepairOptions& repair_options,
                               Warnings& warnings);

/// A mesh file that is in pieces already.
struct ModelParts {
  std::vector<Solid> solids;
  RepairReport repairs;
  double read_seconds = 0, repair_seconds = 0;
  std::vector<Index> group_of;  ///< As from repair_groups, after load_groups.
};

/// Like load_model, through repair_groups, with the groups that `choose` finds in the file.
[[nodiscard]] ModelParts load_groups(InputFiles& files, const std::string& path,
                                     const ModelOptions& model, const RepairOptions& repair_options,
                                     const std::function<Groups(const MeshFile&)>& choose,
                                     Warnings& warnings);

/// Like load_model, through repair_parts.
[[nodiscard]] ModelParts load_parts(InputFiles& files, const std::string& path,
                                    const ModelOptions& model, const RepairOptions& repair_options,
                                    PartsBy parts, Warnings& warnings);

/// A helper mesh, such as a region or a collider: repaired, but not scaled or turned.
[[nodiscard]] Surface load_closed_surface(InputFiles& files, const std::string& path,
                                          Warnings& warnings);

/// Adds a warning if a model that is not scaled is so large that its unit is probably not a metre.
void warn_of_units(const Surface& surface, const std::string& path, const ModelOptions& model,
                   Warnings& warnings);

}  // namespace shatter
