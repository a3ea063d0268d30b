#include "jobs/load/load_model.h"

#include <chrono>

#include "base/fail.h"
#include "base/left_out.h"
#include "base/paths.h"
#include "geometry/box.h"
#include "jobs/load/buried.h"
#include "read/read_mesh.h"

namespace shatter {
namespace {

/// Few things that break are larger, in metres; most props in centimetres are.
constexpr double suspicious_size = 50;

void warn_of_new_shape(RepairReport repairs, const RepairOptions& options, const std::string& path,
                       Warnings& warnings) {
  // Whoever gives a thickness knows that the model has sheets.
  std::erase_if(repairs, [&](const RepairAction& action) {
    return action.step == RepairStep::thicken && options.thickness > 0;
  });
  std::string actions;
  for (const RepairAction& action : repairs) {
    if (!action.changes_shape()) continue;
    if (!actions.empty()) actions += ", ";
    actions += describe(action);
  }
  if (actions.empty()) return;
  const RepairAction& last = repairs.back();
  if (last.step == RepairStep::unite && last.count > 1 && actions == describe(last)) {
    warnings.push_back(
        fmt::format("{} has parts that touch or overlap, so repair {}; to keep "
                    "objects apart, give the recipe a [[part]]",
                    base_name(path), actions));
    return;
  }
  warnings.push_back(
      fmt::format("{} is not a sound solid, so repair {}", base_name(path), actions));
}

std::span<const Solid> solids_of(const Model& model) { return {&model.solid, 1}; }
std::span<const Solid> solids_of(const ModelParts& model) { return model.solids; }

/// Reads a mesh and passes it to `mend`, filling in the times of a Model or ModelParts.
template <typename Loaded, typename Mend>
Loaded read_and_mend(InputFiles& files, const std::string& path, const ModelOptions& model,
                     const RepairOptions& repair_options, Warnings& warnings, Mend mend,
                     bool close_each_object = false) {
  using Clock = std::chrono::steady_clock;
  Loaded loaded;
  const Clock::time_point start = Clock::now();
  MeshFile file = read_mesh(files, path, model, warnings, close_each_object);
  const Clock::time_point read = Clock::now();
  if (!file.mesh.skin.empty()) note_left_out(warnings, path, "its skin, but for its pose");
  const BuriedCheck shown(file.mesh);
  try {
    mend(file, loaded);
  } catch (const Error& error) {
    fail(error.kind(), "{}: {}", path, error.what());
  }
  loaded.read_seconds = std::chrono::duration<double>(read - start).count();
  loaded.repair_seconds = std::chrono::duration<double>(Clock::now() - read).count();
  warn_of_new_shape(loaded.repairs, repair_options, path, warnings);
  shown.note_buried(solids_of(loaded), path, warnings);
  return loaded;
}

}  // namespace

Model load_model(InputFiles& files, const std::string& path, const ModelOptions& model,
                 const RepairOptions& repair_options, Warnings& warnings) {
  return read_and_mend<Model>(
      files, path, model, repair_options, warnings, [&](MeshFile& file, Model& loaded) {
        warn_of_units(file.mesh.surface, path, model, warnings);
        loaded.solid = repair(std::move(file.mesh), repair_options, loaded.repairs);
      });
}

ModelParts load_parts(InputFiles& files, const std::string& path, const ModelOptions& model,
                      const RepairOptions& repair_options, PartsBy parts, Warnings& warnings) {
  return read_and_mend<ModelParts>(
      files, path, model, repair_options, warnings,
      [&](const MeshFile& file, ModelParts& loaded) {
        warn_of_units(file.mesh.surface, path, model, warnings);
        loaded.solids = repair_parts(file.mesh, parts, repair_options, loaded.repairs);
      },
      parts == PartsBy::object);
}

ModelParts load_groups(InputFiles& files, const std::string& path, const ModelOptions& model,
                       const RepairOptions& repair_options,
                       const std::function<Groups(const MeshFile&)>& choose, Warnings& warnings) {
  const auto mend = [&](const MeshFile& file, ModelParts& loaded) {
    warn_of_units(file.mesh.surface, path, model, warnings);
    loaded.solids =
        repair_groups(file.mesh, choose(file), repair_options, loaded.repairs, loaded.group_of);
  };
  return read_and_mend<ModelParts>(files, path, model, repair_options, warnings, mend, true);
}

Surface load_closed_surface(InputFiles& files, const std::string& path, Warnings& warnings) {
  const auto mend = [](MeshFile& file, Model& loaded) {
    loaded.solid = repair({.surface = std::move(file.mesh.surface)}, {}, loaded.repairs);
  };
  return read_and_mend<Model>(files, path, {}, {}, warnings, mend).solid.mesh.surface;
}

void warn_of_units(const Surface& surface, const std::string& path, const ModelOptions& model,
                   Warnings& warnings) {
  if (model.scale != 1) return;
  Box box;
  for (const Triangle& triangle : surface.triangles) {
    for (const Index corner : triangle) box.add(surface.positions[corner]);
  }
  if (box.size() <= suspicious_size) return;
  const std::string_view advice =
      extension_of(path) == "vox"
          ? "Each voxel is taken as a metre; --scale sets its size"
          : "If it is in centimetres, add --scale 0.01; if in millimetres, --scale 0.001";
  warnings.push_back(fmt::format("{} is {:.0f} m across, so it will seem to fall slowly. {}",
                                 base_name(path), box.size(), advice));
}

}  // namespace shatter
