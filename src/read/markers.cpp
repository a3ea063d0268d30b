#include "read/markers.h"

#include <algorithm>

#include "base/name_list.h"
#include "geometry/mesh_edits.h"

namespace shatter {
namespace {

std::optional<Marker> object_marker(const Mesh& mesh, const std::string& name) {
  std::vector<Index> triangles;
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    if (mesh.objects[mesh.object(t)] == name) triangles.push_back(t);
  }
  if (triangles.empty()) return std::nullopt;
  Surface surface = part_of(mesh, triangles).surface;
  const Box bounds = bounds_of(surface.positions);
  return Marker{bounds.centre(), std::move(surface), bounds.size() / 2};
}

Marker empty_marker(const Affine& place) {
  Marker marker{place.shift, box_surface({{-1, -1, -1}, {1, 1, 1}})};
  for (Vec3& corner : marker.surface.positions) corner = place.point(corner);
  if (place.mirrors()) flip(marker.surface);
  for (const Vec3& axis : transposed(place.linear).rows) {
    marker.radius = std::max(marker.radius, length(axis));
  }
  return marker;
}

}  // namespace

std::optional<Marker> find_marker(const MeshFile& file, const std::string& name) {
  if (name.empty()) return std::nullopt;
  if (std::optional<Marker> marker = object_marker(file.mesh, name)) return marker;
  const auto count = std::ranges::count(file.nodes, name, &NamedPlace::name);
  if (count == 0) return std::nullopt;
  if (count > 1) {
    fail(ErrorKind::request, "{} empties are named {}; give each a name of its own", count,
         excerpt(name));
  }
  return empty_marker(std::ranges::find(file.nodes, name, &NamedPlace::name)->place);
}

std::string marker_choices(const MeshFile& file) {
  std::vector<bool> is_empty(file.nodes.size(), true);
  for (const Index node : file.object_node) is_empty[node] = false;
  NameList names(20);
  for (std::size_t i = 0; i < file.nodes.size(); ++i) {
    if (is_empty[i] && !file.nodes[i].name.empty()) names.add(file.nodes[i].name);
  }
  for (const std::string& name : file.mesh.objects) {
    if (!name.empty()) names.add(name);
  }
  return names.empty() ? "it names none" : "it has " + names.text();
}

}  // namespace shatter
