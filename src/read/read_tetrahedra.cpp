#include "read/read_tetrahedra.h"

#include <algorithm>

#include "geometry/box.h"
#include "read/lines.h"

namespace shatter {
namespace {

constexpr double farthest_node = 1e15;

/// Gmsh repeats an element for each physical group that it is in.
void drop_repeats(Tetrahedra& mesh) {
  std::vector<std::pair<Tetrahedron, Index>> sorted;
  for (Tetrahedron nodes : mesh.elements) {
    std::sort(nodes.begin(), nodes.end());
    sorted.emplace_back(nodes, count_of(sorted));
  }
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].first == sorted[i - 1].first) mesh.elements[sorted[i].second] = {};
  }
  std::erase(mesh.elements, Tetrahedron{});
}

void orient_and_drop_flat(Tetrahedra& mesh) {
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    const double volume = mesh.volume(element);
    const double size = bounds_of(mesh.corners(element)).size();
    if (volume < 0) std::swap(mesh.elements[element][0], mesh.elements[element][1]);
    if (std::abs(volume) <= 1e-10 * size * size * size) mesh.elements[element] = {};
  }
  std::erase(mesh.elements, Tetrahedron{});
}

void refuse_overlap(const Tetrahedra& mesh, const FileLine& file) {
  std::vector<Triangle> faces;
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    for (std::size_t corner = 0; corner < 4; ++corner) {
      Triangle& face = faces.emplace_back(mesh.face(element, corner));
      std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
    }
  }
  std::sort(faces.begin(), faces.end());
  const auto twice = std::adjacent_find(faces.begin(), faces.end());
  if (twice == faces.end()) return;
  const Vec3& at = mesh.nodes[(*twice)[0]];
  file.fail("tetrahedra overlap at [{:g}, {:g}, {:g}]; mesh the volume again", at.x, at.y, at.z);
}

}  // namespace

Tetrahedra parse_tetrahedra(std::string_view text, std::string_view path) {
  const FileLine file{path};
  const bool is_gmsh = Lines(text, path).next_uncommented().starts_with('$');
  Tetrahedra mesh = is_gmsh ? parse_gmsh(text, path) : parse_medit(text, path);
  for (const Vec3& node : mesh.nodes) {
    if (length(node) > farthest_node) file.fail("a node lies over {:g} m away", farthest_node);
  }
  drop_repeats(mesh);
  orient_and_drop_flat(mesh);
  if (mesh.elements.empty()) {
    file.fail("it holds no tetrahedra; mesh the volume, not only the surface (gmsh -3)");
  }
  refuse_overlap(mesh, file);
  return mesh;
}

Tetrahedra read_tetrahedra(InputFiles& files, const std::string& path) {
  return parse_tetrahedra(files.read_text(path), path);
}

}  // namespace shatter
