#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <unordered_map>

#include "read/mesh/mesh_formats.h"
#include "read/mesh/mtl.h"
#include "read/mesh/obj_text.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

struct ObjGeometry {
  Polygons polygons;
  std::vector<Vec2f> uvs;
  std::vector<Vec3f> normals;
  std::vector<Index> uv_of, normal_of;  ///< Per corner, from 1; 0 for none.
};

ObjGeometry& geometry_behind(void* user) { return *static_cast<ObjGeometry*>(user); }

/// Through callbacks, which unlike tinyobj::LoadObj take faces of any size and keep their order.
ObjGeometry load_obj_geometry(std::string text) {
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = [](void* user, double x, double y, double z, double /*weight*/) {
    geometry_behind(user).polygons.positions.push_back({x, y, z});
  };
  callbacks.texcoord_cb = [](void* user, double u, double v, double /*w*/) {
    geometry_behind(user).uvs.push_back(to_float(Vec2{u, v}));
  };
  callbacks.normal_cb = [](void* user, double x, double y, double z) {
    geometry_behind(user).normals.push_back(to_float(Vec3{x, y, z}));
  };
  callbacks.index_cb = [](void* user, tinyobj::index_t* corners, int count) {
    ObjGeometry& geometry = geometry_behind(user);
    geometry.polygons.sizes.push_back(count);
    for (int k = 0; k < count; ++k) {
      geometry.polygons.corners.push_back(corners[k].vertex_index - 1);
      geometry.uv_of.push_back(corners[k].texcoord_index);
      geometry.normal_of.push_back(corners[k].normal_index);
    }
  };
  ObjGeometry geometry;
  std::istringstream stream(std::move(text));
  tinyobj::LoadObjWithCallback(stream, callbacks, &geometry);
  return geometry;
}

/// The value at each corner, or nothing if no corner has one. Sets `broken` for a bad index.
template <typename Value>
std::vector<Value> look_up_corners(const std::vector<Value>& values,
                                   const std::vector<Index>& indices, bool& broken) {
  std::vector<Value> found;
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    broken |= indices[corner] > values.size();
    if (indices[corner] == 0 || indices[corner] > values.size()) continue;
    found.resize(indices.size());
    found[corner] = values[indices[corner] - 1];
  }
  return found;
}

/// One value for each face, from that of its run.
template <typename ValueOf>
std::vector<Index> over_faces(const ObjText& obj, std::size_t face_count, ValueOf value_of) {
  std::vector<Index> values;
  for (std::size_t r = 0; r < obj.runs.size(); ++r) {
    const std::size_t end = r + 1 < obj.runs.size() ? obj.runs[r + 1].first_face : face_count;
    if (end > values.size()) values.resize(end, value_of(obj.runs[r]));
  }
  return values;
}

/// Numbers the names that faces use, in the order of first use.
std::vector<Index> number_names(const ObjText& obj, std::size_t face_count,
                                std::string ObjRun::*name, std::vector<std::string>& names) {
  std::map<std::string, Index> numbers;
  std::vector<Index> number_of = over_faces(obj, face_count, [&](const ObjRun& run) {
    const auto [place, is_new] = numbers.try_emplace(run.*name, count_of(names));
    if (is_new) names.push_back(run.*name);
    return place->second;
  });
  if (names.size() == 1) number_of.clear();
  return number_of;
}

/// Gives normals to the corners that have none, on faces that have a smoothing group.
void apply_smoothing_groups(const ObjText& obj, Polygons& polygons) {
  if (obj.runs.back().smoothing == no_index) return;
  std::vector<Vec3f>& normals = polygons.normals;
  normals.resize(polygons.corners.size());
  if (std::find(normals.begin(), normals.end(), Vec3f{}) == normals.end()) return;
  const std::vector<Index> group_of =
      over_faces(obj, polygons.sizes.size(), [](const ObjRun& run) { return run.smoothing; });

  std::unordered_map<std::uint64_t, Vec3> sums;
  const auto for_each_corner = [&](auto visit) {
    for (std::size_t face = 0, first = 0; face < group_of.size(); first += polygons.sizes[face++]) {
      if (group_of[face] == no_index) continue;
      const auto at = [&](std::size_t k) {
        return polygons.positions[polygons.corners[first + k]];
      };
      Vec3 area;
      for (Index k = 2; k < polygons.sizes[face]; ++k) {
        area += double_area_vector(at(0), at(k - 1), at(k));
      }
      for (std::size_t corner = first; corner < first + polygons.sizes[face]; ++corner) {
        Vec3 own;
        const std::uint64_t key = std::uint64_t{group_of[face]} << 32 | polygons.corners[corner];
        visit(corner, area, group_of[face] == 0 ? own = area : sums[key]);
      }
    }
  };
  for_each_corner([](std::size_t /*corner*/, const Vec3& area, Vec3& sum) { sum += area; });
  for_each_corner([&](std::size_t corner, const Vec3& /*area*/, const Vec3& sum) {
    if (normals[corner] == Vec3f{}) normals[corner] = to_float(normalized(sum, {}));
  });
}

std::vector<Color> obj_colors(const std::vector<Vec3>& written) {
  const bool are_bytes = std::any_of(written.begin(), written.end(),
                                     [](const Vec3& rgb) { return rgb[max_axis(rgb)] >= 2; });
  const double unit = are_bytes ? 255 : 1;
  std::vector<Color> colors;
  colors.reserve(written.size());
  for (const Vec3& rgb : written) {
    colors.push_back(from_srgb(rgb.x / unit, rgb.y / unit, rgb.z / unit));
  }
  return colors;
}

}  // namespace

MeshFile parse_obj(MeshSource source, Warnings& warnings) {
  ObjText obj = check_obj(decode_text(std::move(source.bytes)), source.path, warnings);
  ObjGeometry geometry = load_obj_geometry(std::move(obj.geometry));
  Polygons& polygons = geometry.polygons;

  bool broken = false;
  polygons.uvs = look_up_corners(geometry.uvs, geometry.uv_of, broken);
  polygons.normals = look_up_corners(geometry.normals, geometry.normal_of, broken);
  if (broken) {
    warnings.push_back(base_name(source.path) + ": faces use UVs or normals that it does not hold");
  }
  polygons.colors = polygons.at_corners(obj_colors(obj.colors));
  apply_smoothing_groups(obj, polygons);

  const bool has_objects = std::any_of(obj.runs.begin(), obj.runs.end(),
                                       [](const ObjRun& run) { return !run.object.empty(); });
  const std::size_t face_count = polygons.sizes.size();
  std::vector<std::string> materials;
  std::vector<std::string> objects;
  polygons.material_of = number_names(obj, face_count, &ObjRun::material, materials);
  polygons.object_of =
      number_names(obj, face_count, has_objects ? &ObjRun::object : &ObjRun::group, objects);

  MeshFile file = to_mesh_file(std::move(polygons));
  Mesh& mesh = file.mesh;
  mesh.objects = std::move(objects);
  mesh.materials.assign(materials.size(), Material(mesh.materials[0]));
  for (std::size_t m = 0; m < materials.size(); ++m) {
    if (!materials[m].empty()) mesh.materials[m].name = materials[m];
  }
  apply_mtl_libraries(source, obj.libraries, mesh.materials, warnings);
  return file;
}

}  // namespace shatter
