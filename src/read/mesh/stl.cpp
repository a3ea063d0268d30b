#include <algorithm>
#include <array>

#include "base/cancellation.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "read/byte_reader.h"
#include "read/lines.h"
#include "read/mesh/mesh_formats.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

constexpr std::size_t stl_header_bytes = 80;
constexpr std::size_t stl_facet_bytes = 50;

/// Five bits a channel, red lowest, as Materialise writes them.
Color stl_facet_color(std::uint16_t bits, const Color& fallback) {
  if ((bits & 0x8000) != 0) return fallback;
  return from_srgb((bits & 31) / 31.0, (bits >> 5 & 31) / 31.0, (bits >> 10 & 31) / 31.0);
}

MeshFile parse_binary_stl(std::string_view bytes, std::string_view path) {
  ByteReader reader(bytes, path);
  const std::string_view header = reader.take(stl_header_bytes);
  std::size_t count = reader.read<std::uint32_t>();
  const std::size_t held = reader.remaining() / stl_facet_bytes;
  if (count > held) {
    reader.where().fail("the file is cut short: it promises {} triangles but holds {}", count,
                        held);
  }
  // A writer that cannot seek back leaves the count at zero.
  if (count == 0 && reader.remaining() % stl_facet_bytes == 0) count = held;
  check_triangle_count(count, path);

  std::optional<Color> base_color;
  if (const std::size_t at = header.find("COLOR="); at <= stl_header_bytes - 10) {
    const auto channel = [&](std::size_t k) { return std::uint8_t(header[at + 6 + k]) / 255.0; };
    base_color = from_srgb(channel(0), channel(1), channel(2));
  }
  Polygons polygons;
  polygons.sizes.assign(count, 3);
  for (std::size_t facet = 0; facet < count; ++facet) {
    throw_if_cancelled();
    reader.take(3 * sizeof(float));
    for (int k = 0; k < 3; ++k) {
      polygons.corners.push_back(count_of(polygons.positions));
      polygons.positions.push_back(
          {reader.read<float>(), reader.read<float>(), reader.read<float>()});
    }
    const auto bits = reader.read<std::uint16_t>();
    if (base_color) polygons.colors.resize(3 * facet + 3, stl_facet_color(bits, *base_color));
  }
  return to_mesh_file(std::move(polygons));
}

/// Whether each side of a facet is walked the other way by another. They share no positions yet.
bool facets_close_up(const Surface& surface) {
  std::vector<std::array<double, 6>> forward;
  std::vector<std::array<double, 6>> backward;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const std::array<Vec3, 3> corners = surface.corners(t);
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3& a = corners[k];
      const Vec3& b = corners[(k + 1) % 3];
      forward.push_back({a.x, a.y, a.z, b.x, b.y, b.z});
      backward.push_back({b.x, b.y, b.z, a.x, a.y, a.z});
    }
  }
  std::ranges::sort(forward);
  std::ranges::sort(backward);
  return forward == backward;
}

MeshFile parse_text_stl(std::string_view text, std::string_view path, Warnings& warnings) {
  Polygons polygons;
  std::vector<std::string> objects;
  Index open_corners = 0;
  bool awaits_end = false;
  Lines lines(text, path);
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      const std::string keyword = lower_case(word);
      if (keyword == "vertex") {
        const auto next = [&] { return require_number(take_word(line), lines.where()); };
        polygons.corners.push_back(count_of(polygons.positions));
        polygons.positions.push_back({next(), next(), next()});
        ++open_corners;
      } else if ((keyword == "endloop" || keyword == "endfacet") && open_corners > 0) {
        if (open_corners < 3) lines.where().fail("a facet has only {} vertices", open_corners);
        if (objects.empty()) objects.emplace_back();
        polygons.sizes.push_back(std::exchange(open_corners, 0));
        polygons.object_of.push_back(count_of(objects) - 1);
      } else if (keyword == "end" && lower_case(trimmed(line)).starts_with("solid")) {
        awaits_end = false;
        break;
      } else if (keyword == "solid" || keyword == "endsolid" || keyword.starts_with('#')) {
        if (keyword == "solid") objects.emplace_back(trimmed(line));
        if (keyword.ends_with("solid")) awaits_end = keyword == "solid";
        break;
      }
    }
  }
  if (open_corners > 0) lines.where().fail("the file is cut short in the middle of a facet");
  MeshFile file = to_mesh_file(std::move(polygons));
  // Some writers leave out the last line, so a surface that is whole is taken without it.
  if (awaits_end && !facets_close_up(file.mesh.surface)) {
    lines.where().fail(
        "the file is cut short: it has no endsolid, and its surface is open. If it is whole, add "
        "that line");
  }
  if (awaits_end) {
    warnings.push_back(fmt::format(
        "{} has no endsolid, so it may be cut short; what it holds is closed", base_name(path)));
  }
  if (!objects.empty()) file.mesh.objects = std::move(objects);
  return file;
}

}  // namespace

MeshFile parse_stl(MeshSource source, Warnings& warnings) {
  // Binary files begin with "solid" too, but text has no zero where their count stands.
  const std::string start = decode_text(source.bytes.substr(0, 1024) + "\n\n\n\n");
  if (start.find('\0') != std::string::npos) return parse_binary_stl(source.bytes, source.path);
  const std::string words = lower_case(start);
  if (words.find("solid") == std::string::npos && words.find("facet") == std::string::npos) {
    FileLine{source.path}.fail("is not an STL file, or is cut short");
  }
  return parse_text_stl(decode_text(std::move(source.bytes)), source.path, warnings);
}

}  // namespace shatter
