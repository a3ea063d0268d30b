#include "read/read_mesh.h"

#include <algorithm>
#include <array>

#include "base/left_out.h"
#include "geometry/gltf_material.h"
#include "geometry/mesh_edits.h"
#include "geometry/rotation.h"
#include "read/mesh/choose_objects.h"
#include "read/mesh/helpers.h"
#include "read/mesh/mesh_formats.h"
#include "read/mesh/polygons.h"
#include "read/mesh/voxels.h"

namespace shatter {
namespace {

/// Beyond this, in metres, the products that later stages form could overflow float32.
constexpr double max_coordinate = 1e12;

struct MeshFormat {
  std::string_view extension, name;
  MeshFile (*parse)(MeshSource, Warnings&);  ///< Null for voxels.
};

constexpr std::array<MeshFormat, 8> mesh_formats = {{{"obj", "obj", parse_obj},
                                                     {"gltf", "gltf", parse_gltf},
                                                     {"glb", "gltf", parse_gltf},
                                                     {"fbx", "fbx", parse_fbx},
                                                     {"stl", "stl", parse_stl},
                                                     {"ply", "ply", parse_ply},
                                                     {"off", "off", parse_off},
                                                     {"vox", "vox", nullptr}}};

const MeshFormat* format_with(std::string_view extension) {
  for (const MeshFormat& format : mesh_formats) {
    if (format.extension == extension) return &format;
  }
  return nullptr;
}

/// A signature outweighs the extension, and other content decides where that says nothing.
const MeshFormat& format_of(std::string_view path, std::string_view bytes) {
  constexpr std::array<std::array<std::string_view, 2>, 6> signatures = {{{"glTF", "glb"},
                                                                          {"Kaydara FBX", "fbx"},
                                                                          {"; FBX", "fbx"},
                                                                          {"VOX ", "vox"},
                                                                          {"ply\n", "ply"},
                                                                          {"ply\r", "ply"}}};
  for (const auto& [signature, extension] : signatures) {
    if (bytes.starts_with(signature)) return *format_with(extension);
  }
  if (const MeshFormat* format = format_with(extension_of(path))) return *format;
  const std::string start = fmt::format("\n{}", decode_text(std::string(bytes.substr(0, 4096))));
  if (start.starts_with("\nsolid")) return *format_with("stl");
  if (start.starts_with("\nOFF")) return *format_with("off");
  if (start.find("\nv ") != std::string::npos) return *format_with("obj");
  FileLine{path}.fail(
      "is not in a known mesh format; export it as OBJ, glTF, FBX, STL, PLY or OFF");
}

MeshFile read_voxel_mesh(const MeshSource& source, const ModelOptions& options,
                         bool close_each_object) {
  Voxels voxels = parse_vox(source.bytes, source.path);
  if (!options.objects.empty()) {
    const std::vector<bool> chosen =
        choose_objects(voxels.objects, {}, options.objects, source.path);
    std::erase_if(voxels.cells, [&](const Voxel& cell) { return !chosen[cell.object]; });
  }
  return {.mesh = voxel_surface(voxels, close_each_object), .triangulated = true};
}

void list_parents(MeshFile& file, const FileLine& where) {
  constexpr std::size_t most_names = 20'000'000;  // A chain of nodes has the square of its length.
  std::size_t names = 0;
  for (const Index node : file.object_node) {
    std::vector<std::string>& parents = file.object_parents.emplace_back();
    for (Index up = file.nodes[node].parent; up != no_index; up = file.nodes[up].parent) {
      parents.push_back(file.nodes[up].name);
    }
    if ((names += parents.size()) > most_names) where.fail("its nodes are nested too deeply");
  }
}

/// A pattern takes helpers if it finds nothing else, or is a helper's very name.
std::vector<bool> wanted_objects(const MeshFile& file, const ModelOptions& options,
                                 std::string_view path, Warnings& warnings) {
  const std::vector<std::string>& objects = file.mesh.objects;
  const std::vector<bool> is_helper =
      options.helpers ? std::vector<bool>(objects.size()) : find_helpers(file);
  std::vector<bool> wanted(objects.size());
  std::vector<bool> passed_over(objects.size());
  for (const std::string& pattern :
       options.objects.empty() ? std::vector<std::string>{"*"} : options.objects) {
    const std::vector<bool> found =
        choose_objects(objects, file.object_parents, {&pattern, 1}, path);
    bool only_helpers = true;
    for (std::size_t i = 0; i < objects.size(); ++i) only_helpers &= !found[i] || is_helper[i];
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (!found[i]) continue;
      (!is_helper[i] || only_helpers || objects[i] == pattern ? wanted : passed_over)[i] = true;
    }
  }
  std::vector<std::string> markers;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (std::ranges::count(options.markers, objects[i]) == 0) continue;
    if (wanted[i] && std::ranges::count(markers, objects[i]) == 0) markers.push_back(objects[i]);
    wanted[i] = passed_over[i] = false;
  }
  if (!markers.empty()) {
    note_left_out(
        warnings, path,
        named_few("marker", markers) + " (model.objects keeps one that it names in full)");
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (!passed_over[i] || wanted[i]) continue;
    const std::string_view name = telling_name(file, i);
    if (names.empty() || names.back() != name) names.emplace_back(name);
  }
  if (!names.empty()) {
    note_left_out(
        warnings, path,
        named_few("helper", names) +
            " (--helpers keeps collision shapes, lower levels of detail and hidden objects)");
  }
  return wanted;
}

void keep_chosen_objects(MeshFile& file, const ModelOptions& options, std::string_view path,
                         Warnings& warnings) {
  Mesh& mesh = file.mesh;
  if (mesh.surface.triangles.empty()) return;
  const std::vector<bool> wanted = wanted_objects(file, options, path, warnings);
  if (options.objects.empty() && std::ranges::count(wanted, false) == 0) return;
  std::vector<Index> kept;
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    if (wanted[mesh.object(t)]) kept.push_back(t);
  }
  keep_triangles(mesh, kept);
  drop_unused_positions(mesh);
}

/// Scales and turns the mesh, and sees that every number in it can be trusted.
void place_in_metres(MeshFile& file, double scale, bool z_is_up, const FileLine& where) {
  Mesh& mesh = file.mesh;
  const auto turned = [&](const Vec3& v) { return z_is_up ? Vec3{v.x, v.z, 0 - v.y} : v; };
  for (Vec3& position : mesh.surface.positions) {
    if (!is_finite(position)) where.fail("a coordinate is not a finite number");
    position = turned(position) * scale;
    if (length(position) > max_coordinate) {
      where.fail("a vertex lies more than {:g} m from the origin; check it, or use --scale",
                 max_coordinate);
    }
  }
  for (Vec3f& normal : mesh.normals) {
    const Vec3 given = turned(to_double(normal));
    const bool is_unit = std::abs(length_squared(given) - 1) < 1e-6;
    normal = to_float(is_unit ? given : is_finite(given) ? normalized(given, {}) : Vec3{});
  }
  for (Tangent& tangent : mesh.tangents) {
    const Vec3 given = turned(to_double(tangent.direction));
    tangent = is_finite(given) ? Tangent{to_float(given), tangent.sign} : Tangent{};
  }
  const auto keep_finite = [](std::vector<Vec2f>& uvs) {
    for (Vec2f& uv : uvs) {
      if (!std::isfinite(uv.x) || !std::isfinite(uv.y)) uv = {};
    }
  };
  keep_finite(mesh.uvs);
  std::ranges::for_each(mesh.more_uvs, keep_finite);
  for (Material& material : mesh.materials) scale_lengths(material, scale, scale);
  const Mat3 turn = transposed({{turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})}});
  for (NamedPlace& node : file.nodes) node.place = Affine{turn * scale, {}} * node.place;
}

void turn_and_move(MeshFile& file, const ModelOptions& options) {
  if (!options.rotation && !options.at) return;
  Mesh& mesh = file.mesh;
  const Vec3 rotation = options.rotation.value_or(Vec3{});
  Mat3 turn = to_matrix(rotation_about(normalized(rotation), radians(length(rotation))));
  // So that a quarter turn leaves level faces exactly level.
  for (Vec3& row : turn.rows) {
    for (std::size_t k = 0; k < 3; ++k) {
      if (std::abs(row[k] - std::round(row[k])) < 1e-14) row[k] = std::round(row[k]);
    }
  }
  for (Vec3& position : mesh.surface.positions) {
    position = turn * position + options.at.value_or(Vec3{});
  }
  for (Vec3f& normal : mesh.normals) normal = to_float(turn * to_double(normal));
  for (Tangent& tangent : mesh.tangents) {
    tangent.direction = to_float(turn * to_double(tangent.direction));
  }
  const Affine placing{turn, options.at.value_or(Vec3{})};
  for (NamedPlace& node : file.nodes) node.place = placing * node.place;
}

}  // namespace

TextureImage find_texture(const MeshSource& source, std::string_view referrer,
                          std::string_view name, Warnings& warnings) {
  if (name.empty()) return {};
  TextureImage image{path_beside("", name), {}};
  if (auto file = source.find(referrer, name)) {
    image.bytes = std::move(file->bytes);
    return image;
  }
  std::string warning = fmt::format("{}: its texture {} is missing or unusable",
                                    base_name(source.path), excerpt(base_name(name)));
  if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end()) {
    warnings.push_back(std::move(warning));
  }
  return image;
}

void mark_interior(std::vector<Material>& materials) {
  const auto named = std::ranges::find(materials, "interior", &Material::name);
  if (named != materials.end()) named->is_interior = true;
}

MeshSource open_mesh(InputFiles& files, const std::string& path) {
  return {path, files.read(path), [&files](std::string_view referrer, std::string_view name) {
            return read_referenced(files, referrer, name);
          }};
}

std::string_view format_name(const MeshSource& source) {
  return format_of(source.path, source.bytes).name;
}

MeshFile read_mesh(InputFiles& files, const std::string& path, const ModelOptions& options,
                   Warnings& warnings, bool close_each_object) {
  MeshSource source = open_mesh(files, path);
  const MeshFormat& format = format_of(path, source.bytes);
  MeshFile file = format.parse == nullptr ? read_voxel_mesh(source, options, close_each_object)
                                          : format.parse(std::move(source), warnings);
  file.format = format.name;
  finish_mesh(file, options, path, warnings);
  return file;
}

void finish_mesh(MeshFile& file, const ModelOptions& options, const std::string& path,
                 Warnings& warnings) {
  const bool is_voxels = file.format == "vox";
  const FileLine where{path};
  list_parents(file, where);
  if (!is_voxels) keep_chosen_objects(file, options, path, warnings);
  if (!options.animated && !file.animations.empty()) {
    note_left_out(
        warnings, path,
        named_few("animation", file.animations) + " (shatter convert bakes such motion as it is)");
  }

  mark_interior(file.mesh.materials);

  if (file.mesh.surface.triangles.empty()) {
    where.fail_with(file.mesh.surface.positions.empty() ? "has no faces"
                                                        : "has only points or lines, and no faces");
  }
  check_triangle_count(file.mesh.surface.triangles.size(), path);
  // Voxels are always Z up, and have been turned already.
  place_in_metres(file, options.scale, options.up == UpAxis::z && !is_voxels, where);
  turn_and_move(file, options);
}

bool has_mesh_extension(const std::string& path) {
  return format_with(extension_of(path)) != nullptr;
}

}  // namespace shatter
