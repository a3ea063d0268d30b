#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "base/warnings.h"
#include "geometry/mesh.h"

namespace shatter {

/// The settings of the faces from `first_face` up to the next run.
struct ObjRun {
  std::size_t first_face = 0;
  std::string material, object, group;
  Index smoothing = no_index;  ///< 0 is "off"; no_index is before any `s`.
};

/// An OBJ file, divided into what tinyobjloader reads correctly and what it would lose or mangle.
struct ObjText {
  /// The v, vt, vn and f lines in their plainest spelling. Position indices are positive and in
  /// range; the others are positive, or absent.
  std::string geometry;

  std::vector<Vec3> colors;  ///< Per position, as written; empty if none has one.
  std::vector<ObjRun> runs;
  std::vector<std::string> libraries;  ///< What follows each `mtllib`.
};

/// Checks decoded text line by line. Throws an input error that names the line at fault.
[[nodiscard]] ObjText check_obj(std::string_view text, std::string_view path, Warnings& warnings);

/// Writers that separate numbers with ", " leave a comma on the word.
inline std::string_view take_number_word(std::string_view& rest) {
  std::string_view word = take_word(rest);
  if (word.ends_with(',')) word.remove_suffix(1);
  return word;
}

/// The name that follows a keyword, with no quotes or comment. It may hold spaces, and a "#" as in
/// "Material #25".
[[nodiscard]] std::string obj_name(std::string_view rest);

}  // namespace shatter
