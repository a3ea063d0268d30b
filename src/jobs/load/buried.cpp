#include "jobs/load/buried.h"

#include <algorithm>

#include "base/left_out.h"

namespace shatter {

BuriedCheck::BuriedCheck(const Mesh& before)
    : objects_(before.objects.size()), materials_(before.materials.size()) {
  if (objects_.size() < 2 && materials_.size() < 2) return;
  for (std::size_t t = 0; t < before.surface.triangles.size(); ++t) {
    const Index object = before.object(t);
    const Index material = before.material(t);
    if (objects_[object].empty()) objects_[object] = before.objects[object];
    // Cut faces that meet again are meant to go.
    if (materials_[material].empty() && !before.materials[material].is_interior) {
      materials_[material] = before.materials[material].name;
    }
  }
}

void BuriedCheck::note_buried(std::span<const Solid> after, const std::string& path,
                              Warnings& warnings) const {
  // A helper mesh is repaired with no names at all.
  if (after.empty() || after.front().mesh.objects.size() < objects_.size() ||
      after.front().mesh.materials.size() < materials_.size()) {
    return;
  }
  std::vector<std::string> objects = objects_;
  std::vector<std::string> materials = materials_;
  for (const Solid& solid : after) {
    for (std::size_t t = 0; t < solid.mesh.surface.triangles.size(); ++t) {
      if (const Index o = solid.mesh.object(t); o < objects.size()) objects[o].clear();
      if (const Index m = solid.mesh.material(t); m < materials.size()) materials[m].clear();
    }
  }
  std::erase(objects, "");
  std::erase(materials, "");
  if (objects.empty() && materials.empty()) return;
  note_left_out(
      warnings, path,
      (objects.empty() ? named_few("material", materials) : named_few("object", objects)) +
          ", which repair buried in the rest or found to have no volume");
}

}  // namespace shatter
