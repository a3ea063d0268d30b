#include "jobs/inspect/starter_recipe.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.h"
#include "jobs/inspect/guess_material.h"
#include "jobs/load/load_model.h"
#include "recipe/document.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

/// A `[[part]]` to be written.
struct GuessedPart {
  std::string_view key;  ///< "materials" or "objects".
  std::vector<std::string> names;
  MaterialPreset preset = MaterialPreset::concrete;
  std::string_view reason = "Nothing says what it is, so check this.";
  std::set<Index> objects;
  double area = 0;
};

void guess_substance(GuessedPart& part, const Material& material, const Mesh& mesh) {
  std::map<MaterialPreset, int> votes;
  for (const Index object : part.objects) {
    if (const auto preset = material_named(mesh.objects[object])) ++votes[*preset];
  }
  const auto settle = [&](MaterialPreset preset, std::string_view reason) {
    part.preset = preset;
    part.reason = reason;
  };
  const auto named = material_named(material.name);
  const bool is_clear = material.alpha() == AlphaMode::blend || material.transmission > 0;
  const bool is_glass = is_clear && named != MaterialPreset::laminated_glass &&
                        (material.color.a < 1 || material.transmission > 0 || !named);
  if (is_glass) {
    settle(MaterialPreset::glass, "Guessed, because it is transparent.");
  } else if (named) {
    settle(*named, "Guessed from its name.");
  } else if (!votes.empty()) {
    settle(std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first,
           "Guessed from the names of its objects.");
  } else if (material.metallic > 0.5 && material.roughness < 1 &&
             material.metallic_roughness_map.name.empty()) {
    settle(MaterialPreset::steel, "Guessed, because it is metallic.");
  }
}

std::vector<GuessedPart> parts_by_material(const Mesh& mesh) {
  std::vector<GuessedPart> parts(mesh.materials.size());
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    GuessedPart& part = parts[mesh.material(t)];
    part.objects.insert(mesh.object(t));
    part.area += length(mesh.surface.area_vector(t));
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Material& material = mesh.materials[i];
    if (material.is_interior || material.name.empty()) parts[i].objects.clear();
    parts[i].key = "materials";
    parts[i].names = {material.name};
    guess_substance(parts[i], material, mesh);
  }
  std::erase_if(parts, [](const GuessedPart& part) { return part.objects.empty(); });
  return parts;
}

/// For a model of one material: a part for each substance that the objects' names suggest.
std::vector<GuessedPart> parts_by_object(const Mesh& mesh) {
  std::map<MaterialPreset, GuessedPart> parts;
  std::vector<std::optional<MaterialPreset>> presets;
  for (const std::string& name : mesh.objects) presets.push_back(material_named(name));
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    const auto& preset = presets[mesh.object(t)];
    if (!preset) continue;
    GuessedPart& part = parts[*preset];
    if (part.objects.insert(mesh.object(t)).second)
      part.names.push_back(mesh.objects[mesh.object(t)]);
    part.area += length(mesh.surface.area_vector(t));
  }
  std::vector<GuessedPart> list;
  list.reserve(parts.size());
  for (auto& [preset, part] : parts) {
    list.push_back({"objects", std::move(part.names), preset, "Guessed from their names.",
                    std::move(part.objects), part.area});
  }
  return list;
}

/// To two figures, as a person would write it.
double rounded(double value) { return std::stod(fmt::format("{:.2g}", value)); }

/// Per object: whether it is a bar or a cage of bars, by how little surface it has for its size.
std::vector<bool> slender_objects(const Mesh& mesh) {
  constexpr double most_area =
      0.5;  // Over the square of its diagonal: a bar 8 times as long as wide.
  std::vector<Box> boxes(mesh.objects.size());
  std::vector<double> areas(boxes.size());
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    for (const Vec3& corner : mesh.surface.corners(t)) boxes[mesh.object(t)].add(corner);
    areas[mesh.object(t)] += length(mesh.surface.area_vector(t));
  }
  std::vector<bool> slender;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    slender.push_back(areas[i] > 0 && areas[i] < most_area * length_squared(boxes[i].extent()));
  }
  return slender;
}

/// `width` is that of a shard, if the whole model is to have a fair number.
std::string fracture_line(const GuessedPart& part, double width, const std::vector<bool>& slender) {
  const auto each = [&](std::size_t most) {
    return std::clamp<std::size_t>(20 * most / part.objects.size(), 4, most);
  };
  switch (part.preset) {
    case MaterialPreset::brick:
      return fmt::format(
          "[{{ pattern = \"brick\", size = [{}, {}, {}] }}]  # Length, height and depth.",
          rounded(1.4 * width), rounded(0.6 * width), rounded(0.7 * width));
    case MaterialPreset::glass:
    case MaterialPreset::laminated_glass:
      return fmt::format("[{{ pattern = \"radial\", shards = {} }}]  # For each pane.", each(30));
    case MaterialPreset::wood:
      return fmt::format("[{{ pattern = \"grain\", shards = {} }}]  # For each object.", each(16));
    case MaterialPreset::steel:
      // A sheet in slices could only fold, and not dent.
      if (!std::ranges::all_of(part.objects, [&](Index object) { return slender[object]; })) {
        return fmt::format("[{{ shard_size = {} }}]  # It bends and dents between shards.",
                           rounded(width));
      }
      return fmt::format("[{{ pattern = \"slices\", shard_size = {} }}]  # Where it can bend.",
                         rounded(width));
    default:
      return fmt::format("[{{ pattern = \"natural\", shard_size = {} }}]  # In metres.",
                         rounded(width));
  }
}

/// Where parts overlap the later wins, so what is usually set into something else comes last.
int place_in_order(const GuessedPart& part) {
  constexpr std::array order{MaterialPreset::plaster,         MaterialPreset::brick,
                             MaterialPreset::stone,           MaterialPreset::concrete,
                             MaterialPreset::ceramic,         MaterialPreset::glass,
                             MaterialPreset::laminated_glass, MaterialPreset::wood};
  return static_cast<int>(std::ranges::find(order, part.preset) - order.begin());
}

/// The keys of [model] that differ from their defaults.
std::string model_table(const Recipe& recipe) {
  const Value usual = resolved(Recipe{}).at("model");
  const Value given = resolved(recipe).at("model");
  std::string lines;
  for (const auto& [key, value] : given.members()) {
    if (usual.find(key) == nullptr || usual.at(key) != value) {
      lines += fmt::format("{} = {}\n", key, to_toml(value));
    }
  }
  if (!lines.empty()) return "\n[model]\n" + lines;
  return "\n# [model]\n# at = [0, 1, 0]         # Moves it...\n# rotation = [0, 90, 0]  # ...and "
         "turns it, in degrees.\n";
}

std::string motion_tables(const Box& box) {
  const double size = box.size();
  const auto point = [&](const Vec3& at) {
    const double step = std::pow(10, std::floor(std::log10(size)) - 3);
    const auto tidy = [&](double value) { return std::round(value / step) * step + 0; };
    return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", tidy(at.x), tidy(at.y), tidy(at.z));
  };
  Box foot = box.padded(size / 10);
  foot.max.y = box.min.y + size / 200;
  const Vec3 blast{box.centre().x, box.min.y + box.extent().y / 8, box.max.z - box.extent().z / 4};
  return fmt::format(R"(
[simulation]
frames = 480

[bonds]              # It stands until something breaks it...
overload = true      # ...and then weight breaks what is left.

[[anchor]]           # Its foot stays on the ground.
box = [{}, {}]

[[force]]
type = "explosion"
time = 0.5
at = {}
radius = {}
speed = 12
)",
                     point(foot.min), point(foot.max), point(blast), rounded(size / 2));
}

}  // namespace

std::string starter_recipe(InputFiles& files, const Recipe& recipe, const std::string& input,
                           Warnings& warnings) {
  constexpr double shards_per_root_of_objects = 200;
  const Mesh mesh = read_mesh(files, recipe.input, recipe.model, warnings).mesh;
  warn_of_units(mesh.surface, recipe.input, recipe.model, warnings);
  const Box box = bounds_of(mesh.surface.positions);
  if (!(box.size() > 0)) fail(ErrorKind::input, "{}: none of its faces has any area", recipe.input);
  std::vector<GuessedPart> parts = parts_by_material(mesh);
  if (parts.size() < 2) {
    if (auto named = parts_by_object(mesh); named.size() > 1) parts = std::move(named);
  }
  std::ranges::stable_sort(parts, {}, place_in_order);
  const double shards =
      shards_per_root_of_objects * std::sqrt(std::min(count_of(mesh.objects), 200U));
  const double width = std::sqrt(area_of(mesh.surface) / 2 / shards);

  const std::vector<bool> slender = slender_objects(mesh);

  std::string text = fmt::format(
      "# Made by shatter init --from. Check each guess: the materials are concrete, stone, brick,\n"
      "# glass, laminated_glass, wood, ceramic, plaster and steel.\ninput = {}\n{}",
      to_toml(input), model_table(recipe));
  text +=
      "\n# Where parts overlap, the later is carved out of the earlier. fracture = [] leaves a\n"
      "# part whole, and fixed = true also keeps it still.";
  for (const GuessedPart& part : parts) {
    text += fmt::format("\n[[part]]\n{} = {}\nmaterial = \"{}\"  # {}\nfracture = {}\n", part.key,
                        to_toml(part.names), name_of(part.preset), part.reason,
                        fracture_line(part, width, slender));
  }
  return text + motion_tables(box);
}

}  // namespace shatter
