#include "read/mesh/obj_text.h"

#include <array>

#include "base/left_out.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "read/lines.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

/// Whether `word` is as simple as "-12.5", and so can be passed on unread.
bool is_plain_decimal(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  if (word.empty() || word.size() > 24 || !is_digit(word.front())) return false;
  int points = 0;
  for (const char c : word) {
    if (!is_digit(c) && (c != '.' || ++points > 1)) return false;
  }
  return true;
}

class ObjChecker {
 public:
  ObjChecker(std::string_view text, std::string_view path) : lines_(text, path) {
    obj_.geometry.reserve(text.size());
    obj_.runs.emplace_back();
  }

  ObjText check(Warnings& warnings) && {
    for (std::string_view line = next_statement(); !line.empty(); line = next_statement()) {
      const std::string_view keyword = take_word(line);
      if (!statement(keyword, line)) statement(lower_case(keyword), line);
    }
    if (highest_index_ > counts_[0]) {
      highest_index_line_.fail("a face uses vertex {}, but the file has only {}", highest_index_,
                               counts_[0]);
    }
    if (face_count_ == 0) fail_for_no_faces();
    if (short_face_line_ != 0) {
      warnings.push_back(fmt::format("{}, line {}: left out a face with under three corners",
                                     base_name(where_.path), short_face_line_));
    }
    if (has_lines_ || has_points_) note_left_out(warnings, where_.path, "its points and lines");
    if (has_curves_) note_left_out(warnings, where_.path, "its curves and NURBS");
    if (!obj_.colors.empty()) obj_.colors.resize(static_cast<std::size_t>(counts_[0]), {1, 1, 1});
    return std::move(obj_);
  }

 private:
  /// The next line with its continuations.
  std::string_view next_statement() {
    std::string_view line = lines_.next();
    while (line.starts_with('#')) line = lines_.next();
    where_ = lines_.where();
    const auto continues = [&] { return line.ends_with('\\') && line.find('#') == line.npos; };
    if (!continues()) return line;
    joined_.clear();
    for (; continues(); line = lines_.next()) {
      joined_.append(line.substr(0, line.size() - 1)).push_back(' ');
    }
    return joined_.append(line);
  }

  /// Returns whether the keyword is one that matters.
  bool statement(std::string_view keyword, std::string_view rest) {
    if (keyword == "v") {
      position(Lines::without_comment(rest));
    } else if (keyword == "f" || keyword == "fo") {
      face(Lines::without_comment(rest));
    } else if (keyword == "vt") {
      attribute("vt", 2, Lines::without_comment(rest));
      ++counts_[1];
    } else if (keyword == "vn") {
      attribute("vn", 3, Lines::without_comment(rest));
      ++counts_[2];
    } else if (keyword == "usemtl") {
      current_run().material = obj_name(rest);
    } else if (keyword == "o") {
      current_run().object = obj_name(rest);
    } else if (keyword == "g") {
      current_run().group = obj_name(rest);
    } else if (keyword == "s") {
      const std::string group = lower_case(take_word(rest));
      current_run().smoothing = group == "on" ? 1 : Index(parse_integer(group).value_or(0));
    } else if (keyword == "mtllib") {
      obj_.libraries.push_back(obj_name(rest));
    } else {
      has_points_ |= keyword == "p";
      has_lines_ |= keyword == "l";
      has_curves_ |= keyword == "surf" || keyword == "curv";
      return false;
    }
    return true;
  }

  ObjRun& current_run() {
    if (obj_.runs.back().first_face != face_count_) {
      obj_.runs.push_back(obj_.runs.back());
      obj_.runs.back().first_face = face_count_;
    }
    return obj_.runs.back();
  }

  void position(std::string_view rest) {
    obj_.geometry += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = take_number_word(rest);
      if (word.empty()) where_.fail("a vertex needs three coordinates, but this has {}", axis);
      obj_.geometry += ' ';
      if (is_plain_decimal(word)) {
        obj_.geometry += word;
      } else {
        obj_.geometry += fmt::format("{}", require_number(word, where_));
      }
    }
    obj_.geometry += '\n';
    if (!rest.empty()) color(rest);
    ++counts_[0];
  }

  /// One more number is a weight, which only curves use. Three or more are a colour.
  void color(std::string_view rest) {
    Vec3 rgb;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const auto value = parse_number(take_number_word(rest));
      if (!value) return;
      rgb[channel] = *value;
    }
    obj_.colors.resize(static_cast<std::size_t>(counts_[0]), {1, 1, 1});
    obj_.colors.push_back(rgb);
  }

  /// Exporters write NaN for the normals and UVs of collapsed faces; that is no reason to refuse.
  void attribute(std::string_view keyword, int size, std::string_view rest) {
    obj_.geometry += keyword;
    for (int axis = 0; axis < size; ++axis) {
      const std::string_view word = take_number_word(rest);
      obj_.geometry += ' ';
      if (is_plain_decimal(word)) {
        obj_.geometry += word;
      } else {
        obj_.geometry += fmt::format("{}", parse_number(word).value_or(0));
      }
    }
    obj_.geometry += '\n';
  }

  void face(std::string_view rest) {
    const std::size_t start = obj_.geometry.size();
    obj_.geometry += 'f';
    std::size_t corners = 0;
    for (auto word = take_number_word(rest); !word.empty(); word = take_number_word(rest)) {
      corner(word);
      ++corners;
    }
    if (corners < 3) {
      obj_.geometry.resize(start);
      if (short_face_line_ == 0) short_face_line_ = where_.line;
      return;
    }
    obj_.geometry += '\n';
    ++face_count_;
    check_triangle_count(triangle_count_ += corners - 2, where_.path);
  }

  void corner(std::string_view word) {
    const std::string_view whole = word;
    std::array<std::int64_t, 3> indices{};
    bool plain = !word.ends_with('/');
    for (std::size_t k = 0; k < 3 && (k == 0 || !word.empty()); ++k) {
      const std::string_view part = take_until(word, '/');
      if (part.empty() && k > 0) continue;
      indices[k] = require_integer(part, where_);
      if (indices[k] > 0 && indices[k] <= counts_[k] && is_digit(part.front())) continue;
      plain = false;
      indices[k] = resolve(indices[k], k);
    }
    obj_.geometry += ' ';
    if (plain && word.empty()) {
      obj_.geometry += whole;
    } else {
      obj_.geometry += fmt::format("{}/{}/{}", indices[0], indices[1], indices[2]);
    }
  }

  /// The positive form of an index into positions (`kind` 0), UVs or normals; 0 for none.
  std::int64_t resolve(std::int64_t index, std::size_t kind) {
    const std::int64_t resolved = index < 0 ? counts_[kind] + 1 + index : index;
    if (kind > 0) return resolved > 0 && resolved < 0x7fffffff ? resolved : 0;
    if (index == 0) where_.fail("a face uses vertex 0, but OBJ counts vertices from 1");
    if (resolved < 1) {
      where_.fail("a face uses vertex {}, but only {} come before it", index, counts_[0]);
    }
    if (resolved > highest_index_) {
      highest_index_ = resolved;
      highest_index_line_ = where_;
    }
    return resolved;
  }

  [[noreturn]] void fail_for_no_faces() const {
    const FileLine file{where_.path};
    if (has_curves_) file.fail("has curves or NURBS but no faces; export it as polygons");
    if (has_lines_) file.fail("has lines but no faces; export it as polygons");
    if (counts_[0] > 0) file.fail("has {} points but no faces; mesh it first", counts_[0]);
    file.fail("has no vertices and no faces, so it is not an OBJ mesh");
  }

  Lines lines_;
  FileLine where_;
  std::string joined_;
  ObjText obj_;
  std::array<std::int64_t, 3> counts_{};  ///< Of positions, UVs and normals so far.
  std::size_t face_count_ = 0, triangle_count_ = 0, short_face_line_ = 0;
  std::int64_t highest_index_ = 0;  ///< A face may come before its vertices.
  FileLine highest_index_line_;
  bool has_points_ = false, has_lines_ = false, has_curves_ = false;
};

}  // namespace

ObjText check_obj(std::string_view text, std::string_view path, Warnings& warnings) {
  return ObjChecker(text, path).check(warnings);
}

std::string obj_name(std::string_view rest) {
  for (std::size_t i = 1; i < rest.size(); ++i) {
    const bool stands_alone =
        is_space(rest[i - 1]) && (i + 1 == rest.size() || !is_digit(rest[i + 1]));
    if (rest[i] == '#' && stands_alone && !trimmed(rest.substr(0, i)).empty()) {
      rest = rest.substr(0, i);
    }
  }
  rest = trimmed(rest);
  if (rest.size() > 1 && rest.front() == '"' && rest.find('"', 1) == rest.size() - 1) {
    rest = rest.substr(1, rest.size() - 2);
  }
  return std::string(rest);
}

}  // namespace shatter
