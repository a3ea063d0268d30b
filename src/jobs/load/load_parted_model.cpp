#include "jobs/load/load_parted_model.h"

#include <algorithm>
#include <map>

#include "base/name_list.h"
#include "base/paths.h"
#include "base/wildcards.h"
#include "geometry/mesh_edits.h"
#include "repair/weld.h"

namespace shatter {
namespace {

/// Triangles of one object that go to one part. A rank is 0 for what no part names, and otherwise
/// one more than the number of the part.
struct Claim {
  Index rank = 0;
  std::vector<Index> triangles;
};

/// Per name: the rank of the last part whose `patterns` fit it, or one of its `parents`.
std::vector<Index> ranks_by_name(const std::vector<std::string>& names,
                                 const std::vector<std::vector<std::string>>& parents,
                                 const Recipe& recipe,
                                 std::vector<std::string> PartOptions::*patterns,
                                 std::string_view noun, Warnings& warnings) {
  std::vector<Index> ranks(names.size());
  for (Index part = 0; part < recipe.parts.size(); ++part) {
    for (const std::string& pattern : recipe.parts[part].*patterns) {
      const auto fits = [&](const std::string& name) { return fits_wildcards(pattern, name); };
      bool any = false;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (!fits(names[i]) && (i >= parents.size() || std::ranges::none_of(parents[i], fits))) {
          continue;
        }
        ranks[i] = part + 1;
        any = true;
      }
      if (any) continue;
      NameList known(20);
      for (const std::string& name : names) {
        if (!name.empty()) known.add(name);
      }
      warnings.push_back(fmt::format("part.{0}.{1}s: no {1} is named {2}; {3} has {4}", part, noun,
                                     excerpt(pattern), base_name(recipe.input),
                                     known.empty() ? "none with a name" : known.text()));
    }
  }
  return ranks;
}

/// The connected pieces of some triangles, whatever positions the file repeats.
Groups welded_pieces(const Mesh& mesh, const std::vector<Index>& triangles,
                     std::vector<bool>& closed) {
  Mesh picked = part_of(mesh, triangles);
  weld_equal(picked.surface);
  Groups pieces = connected_parts(picked.surface);
  closed.clear();
  for (std::vector<Index>& piece : pieces) {
    closed.push_back(is_closed(part_of(picked, piece).surface));
    for (Index& t : piece) t = triangles[t];
  }
  return pieces;
}

/// Shares out an object whose materials belong to several parts. What is closed by itself goes to
/// its own part. A body whose faces have different materials cannot be divided, so it goes to the
/// part that has most of its surface.
void settle_claims(const Mesh& mesh, std::map<Index, std::vector<Index>>& by_rank,
                   const std::vector<Index>& rank_of, std::vector<NameList>& outvoted) {
  std::vector<Index> open;
  std::vector<bool> closed;
  for (auto& [rank, triangles] : by_rank) {
    const Groups pieces = welded_pieces(mesh, std::exchange(triangles, {}), closed);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      std::vector<Index>& home = closed[i] ? triangles : open;
      home.insert(home.end(), pieces[i].begin(), pieces[i].end());
    }
  }
  for (const std::vector<Index>& body : welded_pieces(mesh, open, closed)) {
    std::map<Index, double> areas;
    for (const Index t : body) areas[rank_of[t]] += length(mesh.surface.area_vector(t));
    const Index winner =
        std::ranges::max_element(areas, {}, [](const auto& entry) { return entry.second; })->first;
    for (const auto& [rank, area] : areas) {
      if (rank != winner) outvoted[rank].add(mesh.objects[mesh.object(body.front())]);
    }
    by_rank[winner].insert(by_rank[winner].end(), body.begin(), body.end());
  }
}

/// In the order of their ranks, and then of the file.
std::vector<Claim> claim_triangles(const MeshFile& file, const Recipe& recipe, Warnings& warnings) {
  const Mesh& mesh = file.mesh;
  std::vector<std::string> materials;
  for (const Material& material : mesh.materials) materials.push_back(material.name);
  const std::vector<Index> by_object = ranks_by_name(mesh.objects, file.object_parents, recipe,
                                                     &PartOptions::objects, "object", warnings);
  const std::vector<Index> by_material =
      ranks_by_name(materials, {}, recipe, &PartOptions::materials, "material", warnings);

  std::vector<Index> rank_of(mesh.surface.triangles.size());
  std::vector<std::map<Index, std::vector<Index>>> objects(mesh.objects.size());
  for (Index t = 0; t < rank_of.size(); ++t) {
    rank_of[t] = std::max(by_object[mesh.object(t)], by_material[mesh.material(t)]);
    objects[mesh.object(t)][rank_of[t]].push_back(t);
  }
  std::vector<Claim> claims;
  std::vector<NameList> outvoted(recipe.parts.size() + 1);
  for (std::map<Index, std::vector<Index>>& by_rank : objects) {
    if (by_rank.size() > 1) settle_claims(mesh, by_rank, rank_of, outvoted);
    for (auto& [rank, triangles] : by_rank) {
      std::ranges::sort(triangles);
      if (!triangles.empty()) claims.push_back({rank, std::move(triangles)});
    }
  }
  for (std::size_t rank = 1; rank < outvoted.size(); ++rank) {
    if (outvoted[rank].empty()) continue;
    warnings.push_back(fmt::format(
        "part.{} names only a few faces of {}, which went whole to the part that has most of its "
        "surface; for a layer, use a coat",
        rank - 1, outvoted[rank].each()));
  }
  std::ranges::stable_sort(claims, {}, &Claim::rank);
  return claims;
}

/// A part that fits nothing has been warned of already.
void warn_of_emptied_parts(const Recipe& recipe, const std::vector<Index>& part_of,
                           Warnings& warnings) {
  for (Index part = 0; part < recipe.parts.size(); ++part) {
    const auto is_about_it = [&](const std::string& warning) {
      return warning.starts_with(fmt::format("part.{}.", part)) ||
             warning.starts_with(fmt::format("part.{} ", part));
    };
    if (std::ranges::count(part_of, part) > 0 || std::ranges::any_of(warnings, is_about_it))
      continue;
    warnings.push_back(fmt::format(
        "part.{} is left with nothing, since the later of two parts wins an object; move it down",
        part));
  }
}

}  // namespace

ModelParts load_parted_model(InputFiles& files, const Recipe& recipe, std::vector<Index>& part_of,
                             Warnings& warnings) {
  std::vector<Index> ranks;
  const auto choose_groups = [&](const MeshFile& file) {
    Groups groups;
    for (Claim& claim : claim_triangles(file, recipe, warnings)) {
      ranks.push_back(claim.rank);
      groups.push_back(std::move(claim.triangles));
    }
    return groups;
  };
  ModelParts model =
      load_groups(files, recipe.input, recipe.model, recipe.repair, choose_groups, warnings);
  part_of.clear();
  for (const Index group : model.group_of) {
    part_of.push_back(ranks[group] == 0 ? count_of(recipe.parts) : ranks[group] - 1);
  }
  warn_of_emptied_parts(recipe, part_of, warnings);
  return model;
}

}  // namespace shatter
