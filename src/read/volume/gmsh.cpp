#include <algorithm>
#include <unordered_map>

#include "read/read_tetrahedra.h"
#include "read/tokens.h"

namespace shatter {
namespace {

// Gmsh's numbers for element types, from the first order up.
constexpr std::array gmsh_tetrahedra{4, 11, 29, 30, 31};
constexpr std::array gmsh_other_solids{5, 6, 7, 12, 13, 14, 17, 18, 19, 92, 93};

class GmshParser {
 public:
  GmshParser(std::string_view text, std::string_view path) : tokens_(text, path) {}

  Tetrahedra parse() && {
    for (std::string_view word = tokens_.next(); !word.empty(); word = tokens_.next()) {
      if (!word.starts_with('$')) continue;
      const std::string end = "$End" + std::string(word.substr(1));
      if (word == "$MeshFormat") {
        read_format();
      } else if (word == "$Nodes") {
        in_blocks_ ? read_node_blocks() : read_node_list();
      } else if (word == "$Elements") {
        in_blocks_ ? read_element_blocks() : read_element_list();
      } else {
        while (tokens_.word() != end) continue;
        continue;
      }
      if (const std::string_view found = tokens_.word(); found != end) {
        tokens_.where().fail("{} stands where {} should; the count above is wrong", excerpt(found),
                             end);
      }
    }
    return std::move(mesh_);
  }

 private:
  void read_format() {
    const double version = tokens_.number();
    in_blocks_ = version == 4.1;
    if (!in_blocks_ && (version < 2 || version >= 3)) {
      tokens_.where().fail("MSH version {} is not supported; save it as version 2.2 or 4.1",
                           version);
    }
    if (tokens_.integer() != 0) {
      tokens_.where().fail("binary MSH is not supported; save it as ASCII (Mesh.Binary = 0)");
    }
    tokens_.integer();
  }

  void name_node(std::int64_t tag) {
    if (!node_of_.emplace(tag, count_of(node_of_)).second) {
      tokens_.where().fail("there are two nodes with the tag {}", tag);
    }
  }

  void read_node_list() {
    for (std::int64_t left = tokens_.count(); left > 0; --left) {
      name_node(tokens_.integer());
      mesh_.nodes.push_back(tokens_.point());
    }
  }

  void read_node_blocks() {
    for (std::int64_t blocks = read_block_count(); blocks > 0; --blocks) {
      skip_integers(3);
      const std::int64_t count = tokens_.count();
      for (std::int64_t i = 0; i < count; ++i) name_node(tokens_.integer());
      for (std::int64_t i = 0; i < count; ++i) {
        mesh_.nodes.push_back(tokens_.point());
        tokens_.skip_rest_of_line();  // Parametric coordinates.
      }
    }
  }

  void read_element_list() {
    for (std::int64_t left = tokens_.count(); left > 0; --left) {
      skip_integers(1);
      const std::int64_t type = tokens_.integer();
      skip_integers(tokens_.count());
      read_element(type);
    }
  }

  void read_element_blocks() {
    for (std::int64_t blocks = read_block_count(); blocks > 0; --blocks) {
      skip_integers(2);
      const std::int64_t type = tokens_.integer();
      for (std::int64_t left = tokens_.count(); left > 0; --left) {
        skip_integers(1);
        read_element(type);
      }
    }
  }

  void read_element(std::int64_t type) {
    if (std::ranges::count(gmsh_other_solids, type) > 0) {
      tokens_.where().fail("this is a hexahedron, a prism or a pyramid; mesh with tetrahedra only");
    }
    if (std::ranges::count(gmsh_tetrahedra, type) > 0) {
      for (Index& node : mesh_.elements.emplace_back()) {
        const std::int64_t tag = tokens_.integer();
        const auto found = node_of_.find(tag);
        if (found == node_of_.end()) tokens_.where().fail("there is no node with the tag {}", tag);
        node = found->second;
      }
    }
    tokens_.skip_rest_of_line();
  }

  /// Passes over the total and the range of tags that follow it.
  std::int64_t read_block_count() {
    const std::int64_t blocks = tokens_.count();
    skip_integers(3);
    return blocks;
  }

  void skip_integers(std::int64_t count) {
    for (; count > 0; --count) tokens_.integer();
  }

  Tokens tokens_;
  bool in_blocks_ = false;  ///< As in version 4.1.
  std::unordered_map<std::int64_t, Index> node_of_;
  Tetrahedra mesh_;
};

}  // namespace

Tetrahedra parse_gmsh(std::string_view text, std::string_view path) {
  return GmshParser(text, path).parse();
}

}  // namespace shatter
