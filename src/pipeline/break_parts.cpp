#include "pipeline/break_parts.h"

#include <algorithm>

#include "base/name_list.h"
#include "base/text.h"
#include "base/wildcards.h"
#include "cut/islands.h"
#include "fracture/carve.h"
#include "fracture/fracture.h"
#include "fracture/ready_made.h"
#include "pipeline/break_up.h"
#include "pipeline/cut_levels.h"
#include "pipeline/finish_fracture.h"

namespace shatter {
namespace {

/// Objects this close are bonded, as a share of the model's size. The second is tried only if the
/// first leaves some loose.
constexpr std::array<double, 2> contact_shares{1e-3, 5e-3};

/// A fracture with an object for each connected piece, and where those came from.
struct Assembly {
  Fracture fracture;
  std::vector<Index> solid_of, part_of;  ///< Per object.
};

Assembly assemble(PartedModel model, const CutContext& context) {
  Assembly assembly{side_by_side(std::move(model.solids))};
  Fracture& fracture = assembly.fracture;
  fracture.has_parts = true;
  fracture.parts.clear();
  for (const PartSettings& settings : context.parts) fracture.parts.push_back(settings.part);

  const double shell_thickness = fracture.solid->shell_thickness;
  std::vector<Shard> solids = std::exchange(fracture.shards, {});
  const std::vector<std::string> names = std::exchange(fracture.objects, {});
  for (Index i = 0; i < solids.size(); ++i) {
    for (Piece& piece : split_islands(std::move(solids[i].piece), shell_thickness == 0)) {
      const Shard like{.part = model.part_of[i], .object = count_of(fracture.objects)};
      fracture.shards.push_back(shard_of(like, std::move(piece), shell_thickness));
      fracture.objects.push_back(names[i]);
      assembly.solid_of.push_back(i);
      assembly.part_of.push_back(like.part);
    }
  }
  check_piece_count(fracture.shards.size());
  return assembly;
}

/// One warning for each part that has objects among the `faulty`.
void warn_of_objects(const Assembly& assembly, const std::vector<bool>& faulty,
                     const CutContext& context, std::string_view fault, Warnings& warnings) {
  std::vector<NameList> lists(context.parts.size());
  for (std::size_t object = 0; object < assembly.part_of.size(); ++object) {
    if (faulty[object]) lists[assembly.part_of[object]].add(assembly.fracture.objects[object]);
  }
  for (std::size_t part = 0; part < lists.size(); ++part) {
    if (lists[part].empty()) continue;
    warnings.push_back(
        fmt::format("in {}, {} {}", context.parts[part].label(), lists[part].each(), fault));
  }
}

/// Per object: whether it has no shard.
std::vector<bool> vanished_objects(const Fracture& fracture) {
  std::vector<bool> vanished(fracture.objects.size(), true);
  for (const Shard& shard : fracture.shards) vanished[shard.object] = false;
  return vanished;
}

void warn_of_loose_objects(const Assembly& assembly, std::span<const std::string> tied,
                           const CutContext& context, Warnings& warnings) {
  const Fracture& fracture = assembly.fracture;
  std::vector<bool> loose = vanished_objects(fracture);
  loose.flip();
  if (std::ranges::count(loose, true) < 2) return;
  for (const Bond& bond : fracture.bonds) {
    for (const Index shard : bond.shards) loose[fracture.shards[shard].object] = false;
  }
  for (std::size_t object = 0; object < loose.size(); ++object) {
    const std::string& part = context.parts[assembly.part_of[object]].name;
    const auto fits = [&](const std::string& name) {
      return fits_wildcards(name, fracture.objects[object]) ||
             (!part.empty() && fits_wildcards(name, part));
    };
    loose[object] = loose[object] && std::ranges::none_of(tied, fits);
  }
  warn_of_objects(assembly, loose, context,
                  fmt::format("touches nothing within {:.3g} m, so no bond holds it; move it, or "
                              "raise the part's contact_distance",
                              fracture.contact_distance),
                  warnings);
}

void coat_objects(Assembly& assembly, std::span<const Surface> uncarved, const CutContext& context,
                  Warnings& warnings) {
  Fracture& fracture = assembly.fracture;
  if (fracture.solid->shell_thickness > 0) {
    warnings.emplace_back(
        "an open surface has no depth, so its coat is left out; let repair close it");
    return;
  }
  const std::vector<bool> buried = vanished_objects(fracture);
  add_coats(fracture, context.coats, uncarved, fracture.contact_distance);
  std::vector<bool> coreless = vanished_objects(fracture);
  for (std::size_t i = 0; i < buried.size(); ++i) coreless[i] = coreless[i] && !buried[i];
  warn_of_objects(assembly, coreless, context, "is all coat, being too thin for coat.depth",
                  warnings);
  for (const Coat& coat : context.coats) {
    const auto has = [&](Index part) {
      return std::ranges::count(fracture.shards, part, &Shard::part) > 0;
    };
    if (has(coat.part) || !has(coat.under)) continue;
    warnings.push_back(fmt::format("{} covers nothing: no face{} is in the open",
                                   context.parts[coat.part].label(),
                                   coat.side ? " that looks toward its side" : ""));
  }
}

/// As LevelScope::whole_volumes. A coat counts by itself.
std::vector<double> whole_volumes(const Assembly& assembly) {
  const Fracture& fracture = assembly.fracture;
  const auto whole_of = [&](std::size_t object) {
    return object < assembly.solid_of.size() ? assembly.solid_of[object] : object;
  };
  std::vector<double> sums(fracture.objects.size()), volumes(fracture.objects.size());
  for (const Shard& shard : fracture.shards) sums[whole_of(shard.object)] += shard.mass.volume;
  for (std::size_t object = 0; object < volumes.size(); ++object) {
    volumes[object] = sums[whole_of(object)];
  }
  return volumes;
}

void cut_parts(Assembly& assembly, std::span<const FractureLevel> levels, const CutContext& context,
               Warnings& warnings) {
  Fracture& fracture = assembly.fracture;
  const std::size_t count = context.parts.size();
  std::vector<bool> in_use(count);
  for (const Shard& shard : fracture.shards) in_use[shard.part] = true;
  LevelScope shared{.parts = std::vector<bool>(count), .whole_volumes = whole_volumes(assembly)};
  LevelScope own = shared;
  for (std::size_t i = 0; i < count; ++i) {
    const PartSettings& settings = context.parts[i];
    if (!in_use[i] || settings.part.fixed) continue;
    shared.parts[i] = !settings.levels;
    if (!settings.levels) continue;
    own.key = settings.key + ".fracture";
    own.parts[i] = true;
    cut_levels(fracture, *settings.levels, own, context, warnings);
    own.parts[i] = false;
  }
  if (std::ranges::count(shared.parts, true) > 0) {
    cut_levels(fracture, levels, shared, context, warnings);
  }
}

}  // namespace

Fracture break_parts(PartedModel model, std::span<const FractureLevel> levels,
                     const CutContext& context, Warnings& warnings) {
  const std::vector<std::string> tied = std::move(model.tied);
  Assembly assembly = assemble(std::move(model), context);
  Fracture& fracture = assembly.fracture;
  find_grain(fracture, levels, context);
  std::vector<Surface> uncarved;
  for (std::size_t i = 0; i < fracture.shards.size() && !context.coats.empty(); ++i) {
    uncarved.push_back(fracture.shards[i].piece.surface);
  }
  if (fracture.solid->shell_thickness == 0) carve_overlaps(fracture);
  warn_of_objects(assembly, vanished_objects(fracture), context,
                  "is wholly buried in later objects, and so is left out; to carve it out of them "
                  "instead, name it in a later [[part]]",
                  warnings);

  if (takes_ready_made(levels) && levels.front().contact_distance) {
    bond_within(fracture, *levels.front().contact_distance);
  } else {
    bond_at_best_distance(fracture, contact_shares);
  }
  warn_of_loose_objects(assembly, tied, context, warnings);
  if (!context.coats.empty()) coat_objects(assembly, uncarved, context, warnings);
  cut_parts(assembly, levels, context, warnings);
  finish_fracture(fracture, context, warnings);
  return std::move(fracture);
}

}  // namespace shatter
