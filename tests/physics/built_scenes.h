#pragma once

// Scenes of boxes and meshes that a test makes up, for either path of contacts.

#include <fmt/format.h>

#include "geometry/shapes.h"
#include "simulated.h"

namespace shatter::testing {

struct NamedSolid {
  std::string name;
  Surface surface;
};

inline std::string obj_of(const std::vector<NamedSolid>& solids) {
  std::string text;
  std::size_t first = 1;
  for (const auto& [name, surface] : solids) {
    text += fmt::format("o {}\n", name);
    for (const Vec3& p : surface.positions) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
    for (const auto& [a, b, c] : surface.triangles) {
      text += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
    }
    first += surface.positions.size();
  }
  return text;
}

/// A box that stands on `foot`.
inline Surface block_on(const Vec3& foot, const Vec3& size) {
  const Vec3 low = foot - Vec3{size.x / 2, 0, size.z / 2};
  return box_surface({low, low + size});
}

/// An open sheet of `cells` squares a side, whose height at each corner is given.
inline Surface terrain(double half, Index cells,
                       const std::function<double(double, double)>& height) {
  Surface sheet;
  for (Index i = 0; i <= cells; ++i) {
    for (Index k = 0; k <= cells; ++k) {
      const double x = half * (2.0 * i / cells - 1), z = half * (2.0 * k / cells - 1);
      sheet.positions.push_back({x, height(x, z), z});
      const Index at = i * (cells + 1) + k;
      if (i == cells || k == cells) continue;
      sheet.triangles.push_back({at, at + 1, at + cells + 2});
      sheet.triangles.push_back({at, at + cells + 2, at + cells + 1});
    }
  }
  return sheet;
}

/// Simulates `solids` by a recipe that lacks only its input. It may name `floor.obj`.
inline Simulated built(const std::vector<NamedSolid>& solids, const std::string& recipe,
                       const Surface& floor = {}) {
  const ScratchFolder folder;
  folder.write("model.obj", obj_of(solids));
  folder.write("floor.obj", obj_of({{"floor", floor}}));
  return simulated_at("input = 'model.obj'\n" + recipe, folder.path("recipe.toml"));
}

/// The same, with each solid as one loose shard. `keys` go into [simulation].
inline Simulated loose(const std::vector<Surface>& solids, std::string_view path,
                       const std::string& keys, const Surface& floor = {}) {
  std::vector<NamedSolid> named;
  named.reserve(solids.size());
  for (const Surface& solid : solids) named.push_back({fmt::format("s{}", named.size()), solid});
  return built(named,
               fmt::format("fracture = [{{ pattern = 'islands', parts = 'objects' }}]\n"
                           "[simulation]\ncontacts = '{}'\n{}",
                           path, keys),
               floor);
}

}  // namespace shatter::testing
