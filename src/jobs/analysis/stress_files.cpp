#include "jobs/analysis/stress_files.h"

#include <algorithm>

#include "base/parallel.h"
#include "emit/tetrahedra_text.h"
#include "preview/stress_picture.h"

namespace shatter {
namespace {

std::vector<MeshField> mesh_fields(const StressField& field) {
  const auto append = [](MeshField& to, const Vec3& v) {
    to.values.insert(to.values.end(), {v.x, v.y, v.z});
  };
  MeshField displacement{"displacement", MeshField::On::nodes, 3};
  MeshField stress{"stress", MeshField::On::elements, 9};
  MeshField principal{"principal_stress", MeshField::On::elements, 1};
  MeshField direction{"principal_direction", MeshField::On::elements, 3};
  for (const Vec3& shift : field.displacements) append(displacement, shift);
  for (std::size_t element = 0; element < field.stresses.size(); ++element) {
    for (const Vec3& row : field.stresses[element].rows) append(stress, row);
    principal.values.push_back(field.principals[element].stress);
    append(direction, field.principals[element].direction);
  }
  return {std::move(displacement), std::move(stress), std::move(principal), std::move(direction)};
}

StressedSurface stressed_surface(const StressField& field) {
  const Tetrahedra& mesh = field.body.tetrahedra;
  StressedSurface skin{{mesh.nodes, boundary_faces(mesh, field.body.graph)}, field.displacements};
  for (Index node = 0; node < count_of(mesh.nodes); ++node) {
    Mat3 sum;
    double volume = 0;
    for (const Index element : field.body.graph.elements_at(node)) {
      sum = sum + field.stresses[element] * mesh.volume(element);
      volume += mesh.volume(element);
    }
    const Principal principal = greatest_principal(sum * (1 / volume));
    skin.stresses.push_back(principal.stress);
    skin.directions.push_back(principal.direction);
  }

  // The peaks at loads and supports would use up the whole scale.
  skin.scale_top = std::max(*std::ranges::max_element(skin.stresses), 1e-9);
  if (field.weak_spot.element == no_index) return skin;
  skin.scale_top = std::min(skin.scale_top, 1.1 * field.weak_spot.stress);
  const Tetrahedron& corners = mesh.elements[field.weak_spot.element];
  skin.crack_start = *std::ranges::max_element(
      corners, [&](Index a, Index b) { return skin.stresses[a] < skin.stresses[b]; });
  return skin;
}

}  // namespace

OutputFiles stress_files(const StressField& field, const std::string& name) {
  const Tetrahedra& mesh = field.body.tetrahedra;
  OutputFiles files{{"msh", name + ".stress.msh"},
                    {"mesh", name + ".stress.mesh", medit_text(mesh)},
                    {"picture", name + ".stress.png"}};
  parallel_invoke([&] { files[0].bytes = gmsh_text(mesh, mesh_fields(field)); },
                  [&] { files[2].bytes = to_png(stress_picture(stressed_surface(field))); });
  return files;
}

}  // namespace shatter
