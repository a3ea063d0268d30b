#include "preview/borrow_maps.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "base/index_table.h"
#include "base/parallel.h"
#include "geometry/corner_weights.h"
#include "geometry/search/surface_index.h"

namespace shatter {
namespace {

/// The same for a triangle whichever corner comes first, but not for its back.
std::array<std::uint32_t, 9> triangle_key(const std::array<Vec3, 3>& corners) {
  std::array<std::array<std::uint32_t, 3>, 3> bits{};
  for (std::size_t k = 0; k < 9; ++k) {
    bits[k / 3][k % 3] =
        std::bit_cast<std::uint32_t>(static_cast<float>(corners[k / 3][k % 3]) + 0.0F);
  }
  std::rotate(bits.begin(), std::ranges::min_element(bits), bits.end());
  return std::bit_cast<std::array<std::uint32_t, 9>>(bits);
}

/// For each triangle, the donor's with the same corners, or else the nearest. A cut face that the
/// donor lacks gets no_index, since another lies back to back with it.
std::vector<Index> donor_triangles(const Mesh& baked, const Mesh& donor) {
  const Surface& surface = baked.surface;
  TupleNumbers<9> keys(donor.surface.triangles.size() + surface.triangles.size());
  std::vector<Index> by_key;
  for (Index t = 0; t < donor.surface.triangles.size(); ++t) {
    if (keys.insert(triangle_key(donor.surface.corners(t))).second) by_key.push_back(t);
  }
  std::vector<Index> found(surface.triangles.size(), no_index);
  std::vector<Index> unmatched;
  for (Index t = 0; t < found.size(); ++t) {
    const Index key = keys.insert(triangle_key(surface.corners(t))).first;
    if (key < by_key.size()) {
      found[t] = by_key[key];
    } else if (!baked.materials[baked.material(t)].is_interior) {
      unmatched.push_back(t);
    }
  }
  if (unmatched.empty()) return found;
  const SurfaceIndex index(donor.surface);
  parallel_blocks(unmatched.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const auto [a, b, c] = surface.corners(unmatched[i]);
      found[unmatched[i]] = index.nearest((a + b + c) / 3).value_or(SurfacePoint{}).triangle;
    }
  });
  return found;
}

}  // namespace

Mesh with_borrowed_maps(const Mesh& baked, const Mesh& donor) {
  Mesh result{.materials = donor.materials};
  std::vector<Index> stand_ins;  // Per material of `baked`.
  for (const Material& own : baked.materials) {
    const auto namesake = std::ranges::find(result.materials, own.name, &Material::name);
    stand_ins.push_back(static_cast<Index>(namesake - result.materials.begin()));
    if (namesake == result.materials.end()) result.materials.push_back(own);
  }
  result.more_uvs.resize(donor.more_uvs.size());
  const std::vector<Index> sources = donor_triangles(baked, donor);
  for (Index t = 0; t < sources.size(); ++t) {
    const Index source = sources[t];
    result.material_of.push_back(source == no_index ? stand_ins[baked.material(t)]
                                                    : donor.material(source));
    for (const Vec3& point : baked.surface.corners(t)) {
      const auto uv_in = [&](const std::vector<Vec2f>& uvs) {
        if (source == no_index || uvs.empty()) {
          const Tangents axes = tangents_of(normalized(baked.surface.area_vector(t)));
          return to_float(Vec2{dot(point, axes.u), dot(point, axes.v)});
        }
        const Vec3 weights = corner_weights(donor.surface.corners(source), point);
        Vec2 sum;
        for (std::size_t k = 0; k < 3; ++k) sum = sum + to_double(uvs[3 * source + k]) * weights[k];
        return to_float(sum);
      };
      result.uvs.push_back(uv_in(donor.uvs));
      for (std::size_t set = 0; set < donor.more_uvs.size(); ++set) {
        result.more_uvs[set].push_back(uv_in(donor.more_uvs[set]));
      }
    }
  }
  return result;
}

}  // namespace shatter
