#include "emit/obj/pattern_obj.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace shatter {
namespace {

// The corners around some triangles, or nothing unless they form one simple loop.
std::vector<Index> rim_of(std::span<const Triangle> triangles) {
  std::set<std::pair<Index, Index>> edges;
  for (const Triangle& triangle : triangles) {
    for (std::size_t k = 0; k < 3; ++k) {
      const Index from = triangle[k], to = triangle[(k + 1) % 3];
      if (edges.erase({to, from}) == 0) edges.insert({from, to});
    }
  }
  std::map<Index, Index> next(edges.begin(), edges.end());
  if (next.empty() || next.size() < edges.size()) return {};
  std::vector<Index> rim{next.begin()->first};
  while (next[rim.back()] != rim.front()) rim.push_back(next[rim.back()]);
  return rim.size() == edges.size() ? rim : std::vector<Index>{};
}

void write_cell_face(std::string& text, std::span<const Index> corners, std::size_t first) {
  text += 'f';
  for (const Index corner : corners) text += fmt::format(" {}", first + corner);
  text += '\n';
}

}  // namespace

std::string pattern_obj(std::span<const Piece> cells) {
  std::string text = "# A fracture pattern, with one object for each cell.\n";
  std::size_t first = 1;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto& [surface, origins] = cells[i];
    text += fmt::format("o cell_{:0{}}\n", i, std::to_string(cells.size() - 1).size());
    for (const auto& [x, y, z] : surface.positions) text += fmt::format("v {} {} {}\n", x, y, z);
    for (std::size_t begin = 0, end = 0; begin < origins.size(); begin = end) {
      while (end < origins.size() && origins[end] == origins[begin]) ++end;
      const std::span face = std::span(surface.triangles).subspan(begin, end - begin);
      if (const std::vector<Index> rim = rim_of(face); !rim.empty()) {
        write_cell_face(text, rim, first);
        continue;
      }
      for (const Triangle& triangle : face) write_cell_face(text, triangle, first);
    }
    first += surface.positions.size();
  }
  return text;
}

}  // namespace shatter
