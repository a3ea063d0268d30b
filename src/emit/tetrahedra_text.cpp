#include "emit/tetrahedra_text.h"

#include <fmt/core.h>

#include <iterator>

namespace shatter {

std::string gmsh_text(const Tetrahedra& mesh, std::span<const MeshField> fields) {
  std::string text = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n";
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "$Nodes\n{}\n", mesh.nodes.size());
  for (std::size_t tag = 1; const Vec3& node : mesh.nodes) {
    fmt::format_to(out, "{} {} {} {}\n", tag++, node.x, node.y, node.z);
  }
  fmt::format_to(out, "$EndNodes\n$Elements\n{}\n", mesh.elements.size());
  // Type 4, with two tags: physical group 1 and volume 1.
  for (std::size_t tag = 1; const auto& [a, b, c, d] : mesh.elements) {
    fmt::format_to(out, "{} 4 2 1 1 {} {} {} {}\n", tag++, a + 1, b + 1, c + 1, d + 1);
  }
  text += "$EndElements\n";

  for (const MeshField& field : fields) {
    const std::string_view section = field.on == MeshField::On::nodes ? "NodeData" : "ElementData";
    const std::size_t count = field.values.size() / field.components;
    // One name; one time; then the step, the components and the count.
    fmt::format_to(out, "${}\n1\n\"{}\"\n1\n0\n3\n0\n{}\n{}\n", section, field.name,
                   field.components, count);
    for (std::size_t item = 0; item < count; ++item) {
      fmt::format_to(out, "{}", item + 1);
      for (std::size_t i = 0; i < field.components; ++i) {
        fmt::format_to(out, " {:.8g}", field.values[item * field.components + i]);
      }
      text += '\n';
    }
    fmt::format_to(out, "$End{}\n", section);
  }
  return text;
}

std::string medit_text(const Tetrahedra& mesh) {
  std::string text = "MeshVersionFormatted 2\nDimension 3\n";
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "Vertices\n{}\n", mesh.nodes.size());
  for (const Vec3& node : mesh.nodes) fmt::format_to(out, "{} {} {} 0\n", node.x, node.y, node.z);
  fmt::format_to(out, "Tetrahedra\n{}\n", mesh.elements.size());
  for (const auto& [a, b, c, d] : mesh.elements) {
    fmt::format_to(out, "{} {} {} {} 1\n", a + 1, b + 1, c + 1, d + 1);
  }
  return text + "End\n";
}

}  // namespace shatter
