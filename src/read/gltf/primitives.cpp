#include "read/gltf/primitives.h"

#include <algorithm>
#include <numeric>

#include "base/left_out.h"

namespace shatter {
namespace {

std::vector<Index> as_triangle_list(std::vector<Index> indices, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    indices.resize(indices.size() / 3 * 3);
    return indices;
  }
  std::vector<Index> list;
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    const Triangle next =
        mode == TINYGLTF_MODE_TRIANGLE_FAN
            ? Triangle{indices[0], indices[i + 1], indices[i + 2]}
            : Triangle{indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]};
    // A strip repeats a vertex to jump to another place.
    if (next[0] == next[1] || next[1] == next[2] || next[2] == next[0]) continue;
    list.insert(list.end(), next.begin(), next.end());
  }
  return list;
}

bool is_kept_attribute(std::string_view name) {
  return name == "POSITION" || name == "NORMAL" || name == "TANGENT" || name == "COLOR_0" ||
         name.starts_with("TEXCOORD_") || name.starts_with("JOINTS_") ||
         name.starts_with("WEIGHTS_");
}

}  // namespace

std::shared_ptr<const GltfNumbers> GltfPrimitiveReader::numbers(std::size_t accessor) {
  std::shared_ptr<const GltfNumbers>& known = accessors_[accessor];
  if (!known) known = std::make_shared<const GltfNumbers>(read_accessor(file_, accessor));
  return known;
}

void GltfPrimitiveReader::morph(GltfTriangles& triangles, const tinygltf::Primitive& primitive,
                                std::span<const double> weights) {
  if (primitive.targets.empty()) return;
  note_left_out(warnings_, file_.source().path, "its morph targets, but for their default weights");
  for (std::size_t t = 0; t < std::min(weights.size(), primitive.targets.size()); ++t) {
    if (weights[t] == 0) continue;
    for (const auto& [name, accessor] : primitive.targets[t]) {
      const GltfNumbers* base = triangles.find(name);
      if (base == nullptr) continue;
      const GltfNumbers offsets = read_accessor(file_, accessor);
      if (offsets.count() < base->count()) file_.where().fail("a morph target lacks some vertices");
      GltfNumbers moved = *base;
      for (std::size_t v = 0; v < moved.count(); ++v) {
        for (std::size_t k = 0; k < moved.width; ++k) {
          moved.values[v * moved.width + k] += static_cast<float>(weights[t] * offsets.at(v, k));
        }
      }
      triangles.attributes[name] = std::make_shared<const GltfNumbers>(std::move(moved));
    }
  }
}

void GltfPrimitiveReader::check(GltfTriangles& triangles) const {
  std::vector<Index>& indices = triangles.indices;
  const std::size_t count = triangles.find("POSITION")->count();
  std::size_t kept = 0;
  for (std::size_t c = 0; c < indices.size(); c += 3) {
    if (std::max({indices[c], indices[c + 1], indices[c + 2]}) >= count) continue;
    for (std::size_t k = 0; k < 3; ++k) indices[kept++] = indices[c + k];
  }
  if (kept < indices.size()) {
    note_left_out(warnings_, file_.source().path, "the faces that use a missing vertex");
  }
  indices.resize(kept);
  if (indices.empty()) return;
  const auto [least, most] = std::ranges::minmax(indices);
  triangles.first = least;
  triangles.end = most + 1;
  for (auto entry = triangles.attributes.begin(); entry != triangles.attributes.end();) {
    if (entry->second->count() > most) {
      ++entry;
      continue;
    }
    note_left_out(warnings_, file_.source().path,
                  fmt::format("a {} that lacks some vertices", excerpt(entry->first)));
    entry = triangles.attributes.erase(entry);
  }
}

GltfTriangles GltfPrimitiveReader::read(std::size_t mesh, std::size_t primitive,
                                        std::span<const double> weights) {
  const tinygltf::Primitive& given = file_.model().meshes[mesh].primitives[primitive];
  GltfTriangles triangles;
  if (!given.attributes.contains("POSITION")) return triangles;
  if (given.mode < TINYGLTF_MODE_TRIANGLES || given.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    note_left_out(warnings_, file_.source().path, "its points and lines");
    triangles.attributes["POSITION"] = numbers(given.attributes.at("POSITION"));
    return triangles;
  }
  const Value& draco =
      extension_in(item_of(item_of(file_.json(), "meshes", mesh), "primitives", primitive),
                   "KHR_draco_mesh_compression");
  if (!draco.is_null()) triangles = {decode_draco(file_, given, draco)};
  for (const auto& [name, accessor] : given.attributes) {
    if (!is_kept_attribute(name)) {
      note_left_out(warnings_, file_.source().path, fmt::format("the attribute {}", excerpt(name)));
    } else if (!triangles.attributes.contains(name)) {
      triangles.attributes[name] = numbers(accessor);
    }
  }
  if (draco.is_null()) {
    std::vector<Index> indices;
    if (given.indices >= 0) {
      indices = read_indices(file_, given.indices);
    } else {
      indices.resize(triangles.find("POSITION")->count());
      std::iota(indices.begin(), indices.end(), Index{0});
    }
    triangles.indices = as_triangle_list(std::move(indices), given.mode);
  }
  check(triangles);
  morph(triangles, given, weights);
  return triangles;
}

}  // namespace shatter
