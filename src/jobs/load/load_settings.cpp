#include "jobs/load/load_settings.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.h"
#include "base/limits.h"
#include "base/paths.h"
#include "geometry/disjoint_sets.h"
#include "jobs/load/load_colliders.h"
#include "jobs/load/part_settings.h"
#include "outputs/table.h"
#include "read/read_drawing.h"
#include "read/read_mesh.h"
#include "read/read_sites.h"
#include "read/read_tetrahedra.h"
#include "recipe/key_tree.h"
#include "recipe/keys.h"
#include "recipe/tables/simulation_keys.h"

namespace shatter {
namespace {

// Formats repeat a position wherever normals or UVs differ.
std::vector<Vec3> distinct_positions(const Surface& surface) {
  std::set<std::array<double, 3>> seen;
  std::vector<Vec3> positions;
  for (const Vec3& position : surface.positions) {
    if (seen.insert({position.x, position.y, position.z}).second) positions.push_back(position);
  }
  return positions;
}

std::vector<Vec3> load_sites(const std::string& path, InputFiles& files, Warnings& warnings) {
  std::vector<Vec3> sites =
      has_mesh_extension(path)
          ? distinct_positions(read_mesh(files, path, {}, warnings).mesh.surface)
          : read_sites(files, path);
  if (sites.size() > limits::max_shards) {
    fail(ErrorKind::request, "{} has {} sites, and the limit is {} shards", path, sites.size(),
         limits::max_shards);
  }
  return sites;
}

// Numbers the connected parts of a surface from 0, and returns that of each triangle.
std::vector<Index> connected_part_of(const Surface& surface) {
  DisjointSets sets(surface.positions.size());
  for (const auto& [a, b, c] : surface.triangles) {
    sets.join(a, b);
    sets.join(a, c);
  }
  std::map<Index, Index> numbers;
  std::vector<Index> part_of;
  part_of.reserve(surface.triangles.size());
  for (const Triangle& triangle : surface.triangles) {
    part_of.push_back(numbers.try_emplace(sets.find(triangle[0]), count_of(numbers)).first->second);
  }
  return part_of;
}

// The objects of a mesh, or its connected parts if it has only one.
std::vector<TemplateCell> load_cells(const std::string& path, InputFiles& files,
                                     Warnings& warnings) {
  const Mesh mesh = read_mesh(files, path, {}, warnings).mesh;
  const bool by_object = std::set(mesh.object_of.begin(), mesh.object_of.end()).size() > 1;
  const std::vector<Index> cell_of = by_object ? mesh.object_of : connected_part_of(mesh.surface);
  std::vector<TemplateCell> cells(*std::ranges::max_element(cell_of) + 1);
  for (std::size_t t = 0; t < cell_of.size(); ++t) {
    Surface& surface = cells[cell_of[t]].surface;
    const Index first = count_of(surface.positions);
    for (const Vec3& corner : mesh.surface.corners(t)) surface.positions.push_back(corner);
    surface.triangles.push_back({first, first + 1, first + 2});
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (by_object || cells.size() == 1)
      cells[i].name = mesh.objects[by_object ? i : mesh.object(0)];
    if (cells[i].name.empty()) cells[i].name = fmt::format("part {}", i + 1);
  }
  std::erase_if(cells, [](const TemplateCell& cell) { return cell.surface.triangles.empty(); });
  return cells;
}

void load_cutter_files(CutterOptions& cutter, InputFiles& files, Warnings& warnings) {
  if (!cutter.drawing.path.empty()) {
    cutter.drawing.content = read_drawing(files, cutter.drawing.path, warnings);
  }
  if (cutter.mesh.path.empty()) return;
  ModelParts parts = load_islands(files, cutter.mesh.path, {}, {}, {}, warnings);
  cutter.mesh.content.clear();
  for (Solid& part : parts.solids) cutter.mesh.content.push_back(std::move(part.mesh.surface));
}

void load_level_files(FractureLevel& level, InputFiles& files, Warnings& warnings) {
  PatternOptions& options = level.pattern;
  const std::string_view decides = options.size                  ? "size"
                                   : options.counts              ? "counts"
                                   : !options.sites.path.empty() ? "sites"
                                   : options.shard_size          ? "shard_size"
                                                                 : "shards";
  const auto warn_if_idle = [&](std::string_view key, bool given) {
    if (!given || key == decides) return;
    warnings.push_back(
        fmt::format("{} has no effect, because the same table gives {}", key, decides));
  };
  warn_if_idle("shards", options.shards.has_value());
  warn_if_idle("shard_size", options.shard_size.has_value());
  load_cutter_files(options.cutter, files, warnings);
  if (!options.sites.path.empty()) {
    options.sites.content = load_sites(options.sites.path, files, warnings);
  }
  if (!options.cells.path.empty())
    options.cells.content = load_cells(options.cells.path, files, warnings);
  FromFile<Tetrahedra>& tetrahedra = level.stress.tetrahedra;
  if (!tetrahedra.path.empty()) tetrahedra.content = read_tetrahedra(files, tetrahedra.path);
}

Surface closed_marker(Surface surface, const std::string& path) {
  try {
    RepairReport report;
    return repair({.surface = std::move(surface)}, {}, report).mesh.surface;
  } catch (const Error& error) {
    fail(error.kind(), "the marker {}: {}", base_name(path), error.what());
  }
}

/// The tables of keys know where every zone is, however deep.
void load_zone_meshes(StageSettings& settings, InputFiles& files, Warnings& warnings) {
  Keys keys;
  keys.table("fracture", settings.levels, fracture_keys, "");
  keys.table("joint", settings.context.joints, joint_keys, "");
  for (PartSettings& part : settings.context.parts) {
    if (part.levels) keys.table("fracture", *part.levels, fracture_keys, "");
    keys.table("dynamic", part.struck, struck_pattern_keys, "");
  }
  motion_keys(keys, settings.motion.options, settings.motion.struck);
  for (Zone* zone : zones_in(keys)) {
    if (zone->mesh.path.empty()) continue;
    Surface& surface = zone->mesh.content;
    surface = surface.triangles.empty() ? load_closed_surface(files, zone->mesh.path, warnings)
                                        : closed_marker(std::move(surface), zone->mesh.path);
  }
}

/// The grid of the recipe's model, if that is made of voxels.
std::optional<VoxelLattice> voxel_lattice(const Recipe& recipe) {
  if (extension_of(recipe.input) != "vox") return std::nullopt;
  if (recipe.model.rotation) return std::nullopt;
  return VoxelLattice{.corner = recipe.model.at.value_or(Vec3{}), .side = recipe.model.scale};
}

}  // namespace

StageSettings load_settings(const Recipe& recipe, InputFiles& files, Warnings& warnings) {
  const bool wants_impacts = std::ranges::any_of(
      chosen_outputs(Producer::bake, recipe.outputs),
      [](const OutputKind* kind) { return kind->has(OutputTrait::needs_impacts); });
  StageSettings settings{.levels = recipe.fracture,
                         .context = {recipe.seed, recipe.material.part, recipe.simulation.gravity,
                                     voxel_lattice(recipe)},
                         .motion = {recipe.simulation, recipe.struck, wants_impacts}};
  settings.context.part = load_material(recipe.material, files);
  settings.context.chips = recipe.chips;
  settings.context.joints = recipe.joints;
  if (!recipe.parts.empty()) add_part_settings(settings, recipe, files);
  // settings_for() must count whatever of the motion the cuts are told.
  settings.context.is_bonded = recipe.simulation.bonds.enabled;
  settings.context.projectiles = recipe.simulation.projectiles;
  const std::vector<DynamicLimits>& limits = settings.motion.options.part_dynamic;
  for (const DynamicLimits& part :
       limits.empty() ? std::vector{recipe.simulation.dynamic} : limits) {
    settings.context.dynamic_parts.push_back(part.enabled);
  }
  load_zone_meshes(settings, files, warnings);
  for (FractureLevel& level : settings.levels) load_level_files(level, files, warnings);
  for (PartSettings& part : settings.context.parts) {
    if (part.struck) load_level_files(*part.struck, files, warnings);
    if (!part.levels) continue;
    for (FractureLevel& level : *part.levels) load_level_files(level, files, warnings);
  }
  load_colliders(settings.motion.options, files, warnings);
  if (recipe.simulation.dynamic.enabled) load_level_files(settings.motion.struck, files, warnings);
  return settings;
}

ModelParts load_islands(InputFiles& files, const std::string& path, const ModelOptions& model,
                        const RepairOptions& repair, const FractureLevel& level,
                        Warnings& warnings) {
  if (level.parts != IslandParts::connected) {
    Warnings with_new = warnings;
    ModelParts objects = load_parts(files, path, model, repair, PartsBy::object, with_new);
    if (level.parts || objects.solids.size() > 1) {
      warnings = std::move(with_new);
      return objects;
    }
  }
  return load_parts(files, path, model, repair, PartsBy::connection, warnings);
}

}  // namespace shatter
