#include "jobs/inspect/inspect.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/fail.h"
#include "base/paths.h"
#include "geometry/measure.h"
#include "jobs/inspect/inspect_marks.h"
#include "jobs/load/load_model.h"
#include "read/read_mesh.h"

namespace shatter {
namespace {

/// The report and its text, which are built together so that they say the same.
class InspectionWriter {
 public:
  void add(std::string_view key, Value value, std::string_view text) {
    result_.report[key] = std::move(value);
    std::string label(key);
    std::replace(label.begin(), label.end(), '_', ' ');
    result_.text += fmt::format("  {:<21}{}\n", label, text);
  }

  void add_count(std::string_view key, std::size_t count) {
    add(key, count, std::to_string(count));
  }

  /// Lists only the first few in the text.
  void add_names(std::string_view key, std::vector<std::string> names) {
    std::erase(names, "");
    const std::size_t shown = std::min<std::size_t>(names.size(), 12);
    std::string text = fmt::format("{}", fmt::join(std::span(names).first(shown), ", "));
    if (shown < names.size()) text += fmt::format(" and {} more", names.size() - shown);
    add(key, names, names.empty() ? "none named" : text);
  }

  Inspection& result() { return result_; }

 private:
  Inspection result_;
};

void add_mesh_contents(InspectionWriter& out, const MeshFile& file, const Diagnosis& diagnosis) {
  const Mesh& mesh = file.mesh;
  out.add("format", file.format, file.format);
  out.add_count("triangles", mesh.surface.triangles.size());
  out.add_count("vertices", diagnosis.surface.positions.size());
  out.add_count("parts", diagnosis.part_count);

  std::vector<std::string> objects(mesh.objects.size());
  std::vector<std::string> materials(mesh.materials.size());
  for (std::size_t t = 0; t < mesh.surface.triangles.size(); ++t) {
    objects[mesh.object(t)] = mesh.objects[mesh.object(t)];
    materials[mesh.material(t)] = mesh.materials[mesh.material(t)].name;
  }
  out.add_names("objects", std::move(objects));
  out.add_names("materials", std::move(materials));
  std::vector<std::string> attributes;
  if (!mesh.normals.empty()) attributes.emplace_back("normals");
  if (!mesh.uvs.empty()) attributes.emplace_back("uvs");
  if (!mesh.colors.empty()) attributes.emplace_back("colors");
  if (!mesh.skin.empty()) attributes.emplace_back("skin");
  out.add("attributes", attributes,
          attributes.empty() ? "none" : fmt::format("{}", fmt::join(attributes, ", ")));
}

void add_mesh_measures(InspectionWriter& out, const Diagnosis& diagnosis) {
  const auto& [low, high] = diagnosis.bounds;
  const Vec3 extent = high - low;
  out.add("size", diagnosis.bounds.size(),
          fmt::format("{:.6g} x {:.6g} x {:.6g} m", extent.x, extent.y, extent.z));
  out.add("bounds", Value::table({{"min", low}, {"max", high}}),
          fmt::format("{:.6g}, {:.6g}, {:.6g} to {:.6g}, {:.6g}, {:.6g}", low.x, low.y, low.z,
                      high.x, high.y, high.z));
  const double area = area_of(diagnosis.surface);
  out.add("area", area, fmt::format("{:.6g} m^2", area));
  out.add("closed", diagnosis.closed, diagnosis.closed ? "yes" : "no");
  out.add_count("open_edges", diagnosis.open_edges.size());
  out.add_count("non_manifold_edges", diagnosis.non_manifold_edges.size());
  out.add_count("flipped_edges", diagnosis.flipped_edges.size());
  out.add_count("collapsed_triangles", diagnosis.collapsed_triangles.size());
  out.add_count("repeated_triangles", diagnosis.repeated_triangles.size());
  out.add_count("self_crossings", diagnosis.crossing_count);
}

void add_trial_repair(InspectionWriter& out, Mesh mesh, const RepairOptions& options) {
  RepairReport actions;
  Solid solid;
  try {
    solid = repair(std::move(mesh), options, actions);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::input) throw;
    out.add("refusal", error.what(), error.what());
    for (const std::string_view key : {"repairs", "volume", "centroid"})
      out.result().report[key] = Value();
    return;
  }
  Value repairs = Value::list();
  std::vector<std::string> lines;
  for (const RepairAction& action : actions) {
    repairs.push_back(Value::table({{"step", name_of(action.step)}, {"count", action.count}}));
    lines.push_back(describe(action));
  }
  out.add("repairs", std::move(repairs),
          lines.empty() ? "none needed"
                        : fmt::format("{}", fmt::join(lines, "\n" + std::string(23, ' '))));
  out.result().report["refusal"] = Value();

  const Surface& surface = solid.mesh.surface;
  const MassProperties mass = solid.shell_thickness > 0
                                  ? shell_mass_properties(surface, solid.shell_thickness)
                                  : mass_properties(surface);
  out.add("volume", mass.volume,
          fmt::format("{:.6g} m^3{}", mass.volume, actions.empty() ? "" : " after repair"));
  // Rounding leaves the centre of a symmetric model a hair off zero.
  const double hair = 1e-12 * bounds_of(surface.positions).size();
  const auto shown = [&](double value) { return std::abs(value) < hair ? 0 : value; };
  out.add("centroid", mass.centre,
          fmt::format("{:.6g}, {:.6g}, {:.6g}", shown(mass.centre.x), shown(mass.centre.y),
                      shown(mass.centre.z)));
}

}  // namespace

Inspection inspect(InputFiles& files, const Recipe& recipe, bool with_marks, Warnings& warnings) {
  MeshFile file = read_mesh(files, recipe.input, recipe.model, warnings);
  warn_of_units(file.mesh.surface, recipe.input, recipe.model, warnings);
  const Diagnosis diagnosis = diagnose(file.mesh.surface);

  InspectionWriter out;
  out.result().text = base_name(recipe.input) + "\n";
  add_mesh_contents(out, file, diagnosis);
  add_mesh_measures(out, diagnosis);
  add_trial_repair(out, std::move(file.mesh), recipe.repair);
  if (with_marks) out.result().marks = marks_files(diagnosis, recipe.name + ".marks");
  return std::move(out.result());
}

}  // namespace shatter
