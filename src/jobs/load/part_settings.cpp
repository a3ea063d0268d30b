#include "jobs/load/part_settings.h"

#include <algorithm>

#include "base/fail.h"
#include "base/paths.h"

namespace shatter {
namespace {

TextureImage load_interior_texture(const std::string& path, InputFiles& files) {
  if (path.empty()) return {};
  std::string bytes = files.read(path);
  if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8")) {
    fail(ErrorKind::input, "{} is neither a PNG nor a JPEG image; save it as one of those", path);
  }
  return {base_name(path), std::move(bytes)};
}

/// Gives materials that are alike in every key one name for their interior, and others another.
class InteriorNames {
 public:
  std::string name_for(const MaterialOptions& material) {
    const Value keys = material_values(material);
    for (const auto& [known, name] : names_) {
      if (known == keys) return name;
    }
    const std::string stem =
        material.base ? fmt::format("interior_{}", name_of(*material.base)) : "interior";
    std::string name = stem;
    for (int number = 2; std::ranges::count(names_, name, &Entry::second) > 0; ++number) {
      name = fmt::format("{}_{}", stem, number);
    }
    return names_.emplace_back(keys, name).second;
  }

 private:
  using Entry = std::pair<Value, std::string>;
  std::vector<Entry> names_;
};

std::vector<FractureLevel> flake_levels(const CoatOptions& coat) {
  constexpr double flake_width = 15;  // In depths.
  if (coat.fracture.given) return coat.fracture.items;
  return {{.pattern = {.pattern = Pattern::natural, .shard_size = flake_width * coat.depth}}};
}

}  // namespace

Part load_material(const MaterialOptions& material, InputFiles& files) {
  Part part = material.part;
  part.interior.color_map = load_interior_texture(material.interior_texture, files);
  add_detail(part.interior, material.chosen_detail());
  part.has_grain = material.chosen_detail() == InteriorDetail::grain;
  part.is_fibrous = material.base == MaterialPreset::wood;
  return part;
}

void add_part_settings(StageSettings& settings, const Recipe& recipe, InputFiles& files) {
  std::vector<PartSettings>& parts = settings.context.parts;
  std::vector<DynamicLimits>& limits = settings.motion.options.part_dynamic;
  const DynamicLimits& shared = recipe.simulation.dynamic;
  InteriorNames names;
  const auto add = [&](const MaterialOptions& material, Index number) -> PartSettings& {
    PartSettings& added = parts.emplace_back();
    added.part =
        &material == &recipe.material ? settings.context.part : load_material(material, files);
    added.part.interior.name = names.name_for(material);
    added.part.number = number;
    if (number != no_index) added.part.name = recipe.parts[number].name;
    limits.push_back(shared);
    return added;
  };

  for (Index i = 0; i < recipe.parts.size(); ++i) {
    const PartOptions& options = recipe.parts[i];
    PartSettings& own = add(options.material ? *options.material : recipe.material, i);
    own.key = fmt::format("part.{}", i);
    own.name = options.name;
    own.part.fixed = options.fixed;
    own.part.hides_cracks = options.hide_cracks.value_or(false);
    own.part.contact_distance = options.contact_distance.value_or(0);
    if (options.fracture.given) own.levels = options.fracture.items;
    if (options.dynamic) {
      own.struck = options.dynamic->struck;
      limits.back() = options.dynamic->limits;
    }
    limits.back().enabled = options.is_dynamic(shared.enabled);
  }
  add(recipe.material, no_index);
  for (Index i = 0; i < recipe.parts.size(); ++i) {
    const std::optional<CoatOptions>& coat = recipe.parts[i].coat;
    if (!coat) continue;
    settings.context.coats.push_back({i, count_of(parts), coat->depth, coat->side});
    PartSettings& own = add(coat->material, i);
    own.key = fmt::format("part.{}.coat", i);
    own.name = coat->name;
    own.part.hides_cracks = coat->material.hides_cracks() || parts[i].part.hides_cracks;
    own.part.contact_distance = parts[i].part.contact_distance;
    own.levels = flake_levels(*coat);
  }
  settings.motion.options.dynamic.enabled = recipe.cuts_in_motion();
}

}  // namespace shatter
