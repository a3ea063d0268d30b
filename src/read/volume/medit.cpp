#include "read/read_tetrahedra.h"
#include "read/tokens.h"

namespace shatter {
namespace {

void read_medit_elements(Tokens& tokens, int nodes_each, Tetrahedra& mesh) {
  for (std::int64_t left = tokens.count(); left > 0; --left) {
    for (Index& node : mesh.elements.emplace_back()) {
      const std::int64_t number = tokens.integer();
      if (number < 1 || number >= no_index) {
        tokens.where().fail("there is no vertex {}; they count from 1", number);
      }
      node = static_cast<Index>(number - 1);
    }
    // Any further nodes, and the reference.
    for (int extra = 4; extra <= nodes_each; ++extra) tokens.integer();
  }
}

}  // namespace

Tetrahedra parse_medit(std::string_view text, std::string_view path) {
  Tokens tokens(text, path);
  const std::string_view first = tokens.next();
  if (lower_case(first) != "meshversionformatted") {
    tokens.where().fail(
        "it begins with {}, so it is neither a MEDIT .mesh nor a Gmsh .msh file in ASCII",
        excerpt(first));
  }
  Tetrahedra mesh;
  // The numbers of sections that we have no use for go by here too, as words that match nothing.
  for (std::string word; !(word = lower_case(tokens.next())).empty() && word != "end";) {
    if (word == "dimension") {
      if (tokens.integer() != 3) tokens.where().fail("Dimension must be 3 for tetrahedra");
    } else if (word == "vertices") {
      for (std::int64_t left = tokens.count(); left > 0; --left) {
        mesh.nodes.push_back(tokens.point());
        tokens.integer();
      }
    } else if (word == "tetrahedra" || word == "tetrahedrap2") {
      read_medit_elements(tokens, word == "tetrahedra" ? 4 : 10, mesh);
    } else if (word.starts_with("hexahedra") || word.starts_with("prisms") ||
               word.starts_with("pyramids")) {
      if (tokens.count() > 0) tokens.where().fail("it has {}; mesh with tetrahedra only", word);
    }
  }
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    for (const Index node : mesh.elements[element]) {
      if (node < mesh.nodes.size()) continue;
      FileLine{path}.fail("tetrahedron {} uses vertex {}, but there are only {}", element + 1,
                          node + 1, mesh.nodes.size());
    }
  }
  return mesh;
}

}  // namespace shatter
