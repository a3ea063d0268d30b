#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "read/lines.h"
#include "read/mesh/mesh_formats.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

struct OffHeader {
  bool has_normals = false, has_colors = false, has_uvs = false;
  std::int64_t vertex_count = 0, face_count = 0;
};

OffHeader read_off_header(Lines& lines) {
  OffHeader header;
  std::string_view line = lines.next_uncommented();
  // The keyword is optional, and the counts may follow it with no line break, or even no space.
  if (const std::size_t at = lower_case(line).find("off"); at != std::string::npos) {
    const std::string_view prefix = line.substr(0, at);
    line = trimmed(line.substr(at + 3));
    if (prefix.find_first_not_of("STCN") != prefix.npos || line.starts_with("BINARY")) {
      lines.where().fail("only three-dimensional OFF files in text can be read");
    }
    header.has_normals = prefix.find('N') != prefix.npos;
    header.has_colors = prefix.find('C') != prefix.npos;
    header.has_uvs = prefix.starts_with("ST");
    if (line.empty()) line = lines.next_uncommented();
  }
  header.vertex_count = require_integer(take_word(line), lines.where());
  header.face_count = require_integer(take_word(line), lines.where());
  const auto room = static_cast<std::int64_t>(lines.rest().size());
  if (std::min(header.vertex_count, header.face_count) < 0 || header.vertex_count > room / 5 ||
      header.face_count > room) {
    lines.where().fail("the file is too short for the {} vertices and {} faces that it promises",
                       header.vertex_count, header.face_count);
  }
  return header;
}

std::string_view next_off_row(Lines& lines) {
  const std::string_view line = lines.next_uncommented();
  if (line.empty()) lines.where().fail("the file is cut short; export or copy it again");
  return line;
}

/// Three or four channels: whole numbers up to 255, or fractions up to 1.
std::optional<Color> off_color(const std::vector<std::string_view>& words, const FileLine& where) {
  if (words.size() < 3) return std::nullopt;
  std::array<double, 4> c{};
  for (std::size_t k = 0; k < std::min(words.size(), c.size()); ++k) {
    c[k] = require_number(words[k], where);
  }
  const double unit = *std::max_element(c.begin(), c.end()) > 1 ? 255 : 1;
  return from_srgb(c[0] / unit, c[1] / unit, c[2] / unit, words.size() > 3 ? c[3] / unit : 1);
}

}  // namespace

MeshFile parse_off(MeshSource source, Warnings& /*warnings*/) {
  const std::string text = decode_text(std::move(source.bytes));
  Lines lines(text, source.path);
  const FileLine& where = lines.where();
  const OffHeader header = read_off_header(lines);

  Polygons polygons;
  std::vector<Vec3f> normals;
  std::vector<Vec2f> uvs;
  std::vector<Color> colors;
  for (std::int64_t v = 0; v < header.vertex_count; ++v) {
    std::string_view line = next_off_row(lines);
    const auto next = [&] { return require_number(take_word(line), where); };
    polygons.positions.push_back({next(), next(), next()});
    if (header.has_normals) normals.push_back(to_float(Vec3{next(), next(), next()}));
    std::vector<std::string_view> rest = words_of(line);
    if (header.has_uvs) {
      if (rest.size() < 2) where.fail("the texture coordinates are missing");
      uvs.push_back(to_float(
          Vec2{require_number(rest[rest.size() - 2], where), require_number(rest.back(), where)}));
      rest.resize(rest.size() - 2);
    }
    if (header.has_colors) colors.push_back(off_color(rest, where).value_or(Color{}));
  }

  for (std::int64_t f = 0; f < header.face_count; ++f) {
    std::string_view line = next_off_row(lines);
    const std::size_t first = polygons.corners.size();
    for (std::int64_t left = require_integer(take_word(line), where); left > 0; --left) {
      const std::int64_t index = require_integer(take_word(line), where);
      if (index < 0 || index >= header.vertex_count) {
        where.fail("a face uses vertex {}, but the file has {}, counted from 0", index,
                   header.vertex_count);
      }
      polygons.corners.push_back(static_cast<Index>(index));
    }
    polygons.sizes.push_back(static_cast<Index>(polygons.corners.size() - first));
    if (const auto color = off_color(words_of(line), where)) {
      polygons.colors.resize(first);
      polygons.colors.resize(polygons.corners.size(), *color);
    }
  }
  if (polygons.colors.empty()) polygons.colors = polygons.at_corners(colors);
  if (!polygons.colors.empty()) polygons.colors.resize(polygons.corners.size());
  polygons.normals = polygons.at_corners(normals);
  polygons.uvs = polygons.at_corners(uvs);
  return to_mesh_file(std::move(polygons));
}

}  // namespace shatter
