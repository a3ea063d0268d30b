#include <algorithm>
#include <array>
#include <initializer_list>

#include "read/mesh/mesh_formats.h"
#include "read/mesh/ply_table.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

/// Where the properties that we use are in an element's rows; no_index for those it lacks.
struct PlyColumns {
  std::array<Index, 3> position{}, normal{};
  std::array<Index, 2> uv{};
  std::array<Index, 4> color{};
  double color_unit = 1;
  Index corners = no_index, corner_uvs = no_index;
};

PlyColumns ply_columns(const PlyElement& element) {
  const auto find = [&](std::initializer_list<std::string_view> names) {
    for (Index p = 0; p < element.properties.size(); ++p) {
      for (const std::string_view name : names) {
        if (element.properties[p].name == name) return p;
      }
    }
    return no_index;
  };
  PlyColumns columns;
  columns.position = {find({"x"}), find({"y"}), find({"z"})};
  columns.normal = {find({"nx"}), find({"ny"}), find({"nz"})};
  columns.uv = {find({"s", "u", "texture_u", "texture_s"}),
                find({"t", "v", "texture_v", "texture_t"})};
  columns.color = {find({"red", "r", "diffuse_red"}), find({"green", "g", "diffuse_green"}),
                   find({"blue", "b", "diffuse_blue"}), find({"alpha", "a", "diffuse_alpha"})};
  if (columns.color[0] != no_index) {
    const PlyType type = element.properties[columns.color[0]].type;
    columns.color_unit = type >= PlyType::float32 ? 1 : type == PlyType::uint16 ? 65535 : 255;
  }
  columns.corners = find({"vertex_indices", "vertex_index"});
  columns.corner_uvs = find({"texcoord"});
  return columns;
}

double ply_value(const PlyRow& row, Index column, double fallback = 0) {
  return column == no_index || row[column].empty() ? fallback : row[column][0];
}

Color ply_color(const PlyRow& row, const PlyColumns& columns) {
  const auto channel = [&](std::size_t k) {
    return ply_value(row, columns.color[k], columns.color_unit) / columns.color_unit;
  };
  return from_srgb(channel(0), channel(1), channel(2), channel(3));
}

class PlyMeshBuilder {
 public:
  explicit PlyMeshBuilder(const PlyHeader& header) {
    for (const PlyElement& element : header.elements) {
      if (element.name == "vertex" && !element.properties.empty()) vertex_count_ += element.count;
    }
  }

  void add_vertex(const PlyRow& row, const PlyColumns& columns, const FileLine& where) {
    const auto vector = [&](const std::array<Index, 3>& at) {
      return Vec3{ply_value(row, at[0]), ply_value(row, at[1]), ply_value(row, at[2])};
    };
    if (std::ranges::count(columns.position, no_index) > 0) {
      where.fail("its vertices lack one of the properties x, y and z");
    }
    const std::size_t index = polygons_.positions.size();
    polygons_.positions.push_back(vector(columns.position));
    if (!is_finite(polygons_.positions.back())) {
      where.fail("a coordinate of vertex {} is not a finite number", index);
    }
    const auto set = [&](auto& values, const auto& value) {
      values.resize(vertex_count_);
      values[index] = value;
    };
    if (columns.normal[0] != no_index) set(normals_, to_float(vector(columns.normal)));
    if (columns.color[0] != no_index) set(colors_, ply_color(row, columns));
    if (columns.uv[0] != no_index) {
      set(uvs_, to_float(Vec2{ply_value(row, columns.uv[0]), ply_value(row, columns.uv[1])}));
    }
  }

  void add_face(const PlyRow& row, const PlyColumns& columns, const FileLine& where) {
    const std::size_t first = polygons_.corners.size();
    const std::size_t size = row[columns.corners].size();
    for (const double index : row[columns.corners]) add_corner(index, where);
    polygons_.sizes.push_back(static_cast<Index>(size));
    if (columns.corner_uvs != no_index && row[columns.corner_uvs].size() == 2 * size) {
      const std::vector<double>& uv = row[columns.corner_uvs];
      polygons_.uvs.resize(first);
      for (std::size_t k = 0; k < size; ++k) {
        polygons_.uvs.push_back(to_float(Vec2{uv[2 * k], uv[2 * k + 1]}));
      }
    }
    if (columns.color[0] != no_index) {
      polygons_.colors.resize(first);
      polygons_.colors.resize(first + size, ply_color(row, columns));
    }
  }

  /// An index of -1 begins a new strip.
  void add_strips(const std::vector<double>& indices, const FileLine& where) {
    for (std::size_t i = 0, run = 0; i < indices.size(); ++i) {
      run = indices[i] == -1 ? 0 : run + 1;
      if (run < 3) continue;
      add_corner(indices[i - 1 - run % 2], where);
      add_corner(indices[i - 2 + run % 2], where);
      add_corner(indices[i], where);
      polygons_.sizes.push_back(3);
    }
  }

  MeshFile finish() && {
    const auto complete = [&](auto& per_corner, const auto& per_position) {
      if (per_corner.empty()) per_corner = polygons_.at_corners(per_position);
      if (!per_corner.empty()) per_corner.resize(polygons_.corners.size());
    };
    complete(polygons_.normals, normals_);
    complete(polygons_.uvs, uvs_);
    complete(polygons_.colors, colors_);
    return to_mesh_file(std::move(polygons_));
  }

 private:
  void add_corner(double index, const FileLine& where) {
    if (!(index >= 0 && index < static_cast<double>(vertex_count_))) {
      where.fail("a face uses vertex {}, but the file has {}, counted from 0", index,
                 vertex_count_);
    }
    polygons_.corners.push_back(static_cast<Index>(index));
  }

  std::size_t vertex_count_ = 0;
  Polygons polygons_;
  std::vector<Vec3f> normals_;  // These three are per position.
  std::vector<Vec2f> uvs_;
  std::vector<Color> colors_;
};

}  // namespace

MeshFile parse_ply(MeshSource source, Warnings& warnings) {
  const PlyHeader header = take_ply_header(source.bytes, source.path);
  std::vector<PlyColumns> columns;
  columns.reserve(header.elements.size());
  for (const PlyElement& element : header.elements) columns.push_back(ply_columns(element));

  const auto lists_corners = [](const PlyColumns& own) { return own.corners != no_index; };
  if (std::none_of(columns.begin(), columns.end(), lists_corners)) {
    FileLine{source.path}.fail("its faces have no property named \"vertex_indices\"");
  }

  PlyMeshBuilder builder(header);
  read_ply_rows(header, source.bytes, source.path,
                [&](std::size_t e, const PlyRow& row, const FileLine& where) {
                  const std::string& name = header.elements[e].name;
                  if (name == "vertex") builder.add_vertex(row, columns[e], where);
                  if (columns[e].corners == no_index) return;
                  if (name == "face") builder.add_face(row, columns[e], where);
                  if (name == "tristrips") builder.add_strips(row[columns[e].corners], where);
                });
  MeshFile file = std::move(builder).finish();
  if (!header.texture.empty()) {
    file.mesh.materials[0].color = Color{};
    file.mesh.materials[0].color_map = find_texture(source, source.path, header.texture, warnings);
  }
  return file;
}

}  // namespace shatter
