#include "emit/obj/obj.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "base/index_table.h"
#include "base/number_text.h"
#include "base/parallel.h"
#include "emit/obj/mtl.h"
#include "emit/obj/mtl_maps.h"
#include "emit/shard_name.h"
#include "encode/animation.h"
#include "geometry/srgb.h"

namespace shatter {
namespace {

/// A position, a UV and a normal, each by its number.
using ObjCorner = std::array<Index, 3>;

/// The `v`, `vt` and `vn` lines of one shard.
struct ObjVertices {
  std::string text;
  std::vector<ObjCorner> corners;  ///< Per ShardMesh::vertices, from 0 within the shard.
  ObjCorner counts{};
  ObjCorner first{};  ///< The numbers in the file of the shard's first lines.
};

void append_floats(std::string& out, std::string_view keyword,
                   std::initializer_list<float> numbers) {
  std::array<char, 128> line;
  char* end = std::ranges::copy(keyword, line.data()).out;
  for (const float number : numbers) {
    *end++ = ' ';
    end = std::to_chars(end, line.data() + line.size() - 1, number + 0.0F).ptr;
  }
  *end++ = '\n';
  out.append(line.data(), end - line.data());
}

/// A component of a unit normal in millionths, offset to be positive.
constexpr std::int32_t normal_scale = 1'000'000;
std::uint32_t fixed_point(float component) {
  return static_cast<std::uint32_t>(std::clamp(double{component}, -1.0, 1.0) * normal_scale +
                                    (normal_scale + 0.5));
}

/// Several times as fast as the shortest float, and shorter too.
void append_normal(std::string& out, const std::array<std::uint32_t, 3>& normal) {
  std::array<char, 40> line{'v', 'n'};
  char* end = line.data() + 2;
  for (const std::uint32_t component : normal) {
    const std::int32_t value = static_cast<std::int32_t>(component) - normal_scale;
    const std::int32_t size = std::abs(value);
    *end++ = ' ';
    if (value < 0) *end++ = '-';
    *end++ = size == normal_scale ? '1' : '0';
    if (size % normal_scale == 0) continue;
    char* const point = end;
    end = std::to_chars(end, end + 7, size + normal_scale).ptr;  // The leading 1 keeps the zeros.
    *point = '.';
    while (end[-1] == '0') --end;
  }
  *end++ = '\n';
  out.append(line.data(), end - line.data());
}

std::uint32_t bits_of(float number) { return std::bit_cast<std::uint32_t>(number); }

/// OBJ puts colour on the position, so a position with two colours is written twice.
void add_colored_positions(const ShardMesh& mesh, ObjVertices& out) {
  const auto srgb = [](float linear) {
    return static_cast<float>(std::round(linear_to_srgb(linear) * 1e4) / 1e4);
  };
  TupleNumbers<4> positions(mesh.vertices.size());
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const auto& [r, g, b, opacity] = mesh.vertices[i].color;
    const Index position = mesh.vertices[i].position;
    const auto [number, is_new] = positions.insert({position, bits_of(r), bits_of(g), bits_of(b)});
    const Vec3f& at = mesh.positions[position];
    if (is_new) append_floats(out.text, "v", {at.x, at.y, at.z, srgb(r), srgb(g), srgb(b)});
    out.corners[i][0] = number;
  }
  out.counts[0] = positions.count();
}

template <typename UvOf>
ObjVertices obj_vertices(const ShardMesh& mesh, bool with_colors, UvOf uv_of) {
  const std::size_t count = mesh.vertices.size();
  ObjVertices out{.corners = std::vector<ObjCorner>(count)};
  out.text.reserve(40 * mesh.positions.size() + 32 * count);
  if (with_colors) {
    add_colored_positions(mesh, out);
  } else {
    for (const Vec3f& at : mesh.positions) append_floats(out.text, "v", {at.x, at.y, at.z});
    for (std::size_t i = 0; i < count; ++i) out.corners[i][0] = mesh.vertices[i].position;
    out.counts[0] = count_of(mesh.positions);
  }

  TupleNumbers<2> uvs(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2f uv = uv_of(mesh.vertices[i]);
    const auto [number, is_new] = uvs.insert({bits_of(uv.x), bits_of(uv.y)});
    if (is_new) append_floats(out.text, "vt", {uv.x, uv.y});
    out.corners[i][1] = number;
  }
  out.counts[1] = uvs.count();

  TupleNumbers<3> normals(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3f& normal = mesh.vertices[i].normal;
    const std::array fixed{fixed_point(normal.x), fixed_point(normal.y), fixed_point(normal.z)};
    const auto [number, is_new] = normals.insert(fixed);
    if (is_new) append_normal(out.text, fixed);
    out.corners[i][2] = number;
  }
  out.counts[2] = normals.count();
  return out;
}

template <typename UvOf>
std::vector<ObjVertices> numbered_vertices(const ShardMeshes& meshes, UvOf uv_of) {
  std::vector<ObjVertices> shards(meshes.shards.size());
  parallel_for(shards.size(), [&](std::size_t i) {
    shards[i] = obj_vertices(meshes.shards[i], meshes.has_colors, [&](const ShardVertex& vertex) {
      return uv_of(vertex, static_cast<Index>(i));
    });
  });
  ObjCorner next{1, 1, 1};
  for (ObjVertices& shard : shards) {
    shard.first = next;
    for (std::size_t k = 0; k < 3; ++k) next[k] += shard.counts[k];
  }
  return shards;
}

/// The `f` lines of one shard that use one material.
struct ObjFaces {
  Index material = 0;
  std::string text;
};

/// A corner as " v/vt/vn". It is formatted once, and copied into each face that uses it.
struct CornerText {
  std::array<char, 35> text;
  std::uint8_t length;
};

std::vector<ObjFaces> obj_faces(const ShardMesh& mesh, const ObjVertices& vertices) {
  std::vector<CornerText> corners(vertices.corners.size());
  std::size_t longest = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    char* end = corners[i].text.data();
    for (std::size_t k = 0; k < 3; ++k) {
      *end++ = k == 0 ? ' ' : '/';
      end = std::to_chars(end, end + 10, vertices.first[k] + vertices.corners[i][k]).ptr;
    }
    corners[i].length = static_cast<std::uint8_t>(end - corners[i].text.data());
    longest = std::max<std::size_t>(longest, corners[i].length);
  }

  std::vector<ObjFaces> runs;
  for (std::size_t begin = 0, end = 0; begin < mesh.triangles.size(); begin = end) {
    const Index material = mesh.material_of[begin];
    while (end < mesh.triangles.size() && mesh.material_of[end] == material) ++end;
    std::string text((end - begin) * (3 * longest + 2) + sizeof(CornerText), '\0');
    char* next = text.data();
    for (const Triangle& triangle : std::span(mesh.triangles).subspan(begin, end - begin)) {
      *next++ = 'f';
      for (const Index vertex : triangle) {
        std::memcpy(next, &corners[vertex], sizeof(CornerText));
        next += corners[vertex].length;
      }
      *next++ = '\n';
    }
    text.resize(next - text.data());
    runs.push_back({material, std::move(text)});
  }
  return runs;
}

std::vector<std::vector<ObjFaces>> all_faces(const ShardMeshes& meshes,
                                             const std::vector<ObjVertices>& vertices) {
  std::vector<std::vector<ObjFaces>> faces(vertices.size());
  parallel_for(faces.size(),
               [&](std::size_t i) { faces[i] = obj_faces(meshes.shards[i], vertices[i]); });
  return faces;
}

}  // namespace

OutputFiles merged_obj_files(const ShardMeshes& meshes, const std::string& name) {
  const Index shard_count = count_of(meshes.shards);
  std::vector<ObjVertices> vertices =
      numbered_vertices(meshes, [&](const ShardVertex& vertex, Index shard) {
        return Vec2f{playback_u(vertex), playback_v(shard, shard_count)};
      });
  std::vector<ObjFaces> runs;
  for (std::vector<ObjFaces>& shard : all_faces(meshes, vertices))
    std::ranges::move(shard, std::back_inserter(runs));
  std::ranges::stable_sort(runs, {}, &ObjFaces::material);

  const std::vector<std::string> names = material_names(meshes.materials);
  std::vector<std::string> parts{"mtllib " + name + ".mtl\no " + plain_name(name) + '\n'};
  for (ObjVertices& shard : vertices) parts.push_back(std::move(shard.text));
  Index material = no_index;
  for (ObjFaces& run : runs) {
    if (std::exchange(material, run.material) != run.material)
      parts.push_back("usemtl " + names[material] + '\n');
    parts.push_back(std::move(run.text));
  }

  // The UVs hold the shard and the crack, so no image could be mapped by them.
  OutputFiles files = mtl_files(meshes.materials, names, name, false);
  files.insert(files.begin(), {"obj", name + ".obj", joined_parts(std::move(parts))});
  return files;
}

OutputFiles shard_obj_files(const ShardMeshes& meshes, const std::string& stem) {
  if (const std::optional<ShardMeshes> turned = with_unturned_maps(meshes)) {
    return shard_obj_files(*turned, stem);
  }
  std::vector<ObjVertices> vertices =
      numbered_vertices(meshes, [](const ShardVertex& vertex, Index) { return vertex.uv; });
  std::vector<std::vector<ObjFaces>> faces = all_faces(meshes, vertices);

  const std::vector<std::string> names = material_names(meshes.materials);
  std::vector<std::string> parts{"mtllib " + stem + ".mtl\n"};
  for (Index shard = 0; shard < faces.size(); ++shard) {
    parts.push_back("o " + shard_name(shard, count_of(faces)) + '\n');
    parts.push_back(std::move(vertices[shard].text));
    for (ObjFaces& run : faces[shard]) {
      parts.push_back("usemtl " + names[run.material] + '\n');
      parts.push_back(std::move(run.text));
    }
  }
  OutputFiles files = mtl_files(meshes.materials, names, stem, true);
  files.insert(files.begin(), {"obj", stem + ".obj", joined_parts(std::move(parts))});
  return files;
}

}  // namespace shatter
