#include "emit/usd/usd.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "emit/gltf/joint_keys.h"
#include "emit/shard_name.h"
#include "emit/usd/usd_bending.h"
#include "emit/usd/usd_materials.h"
#include "emit/usd/usd_text.h"
#include "encode/shard_shape.h"

namespace shatter {
namespace {

std::string usd_points(std::span<const Vec3f> points) {
  return usd_array(points.size(), [&](std::size_t i) { return points[i]; });
}

std::string usd_extent(std::span<const Vec3f> points) {
  Box box;
  for (const Vec3f& point : points) box.add(to_double(point));
  return usd_points(std::array{to_float(box.min), to_float(box.max)});
}

/// A primvar with a value for each corner, in which corners that agree share an entry.
template <typename ValueAt>
std::string usd_primvar(std::string_view type, std::string_view name, const ShardMesh& mesh,
                        ValueAt value_at) {
  std::map<std::string, int> places;
  std::string values;
  const std::string indices = usd_array(3 * mesh.triangles.size(), [&](std::size_t corner) {
    const ShardVertex& vertex = mesh.vertices[mesh.triangles[corner / 3][corner % 3]];
    const auto [entry, is_new] = places.try_emplace(
        usd_value(value_at(vertex, mesh.material_of[corner / 3])), static_cast<int>(places.size()));
    if (is_new) values.append(values.empty() ? "" : ", ").append(entry->first);
    return entry->second;
  });
  if (places.size() == 1 && name == "displayColor")
    return fmt::format("{}[] primvars:{} = [{}]\n", type, name, values);
  return fmt::format(
      "{0}[] primvars:{1} = [{2}] (interpolation = \"faceVarying\")\n"
      "int[] primvars:{1}:indices = {3}\n",
      type, name, values, indices);
}

std::string usd_shape(const ShardMesh& mesh, const BentShapes& bent) {
  const auto samples = [&](std::string_view attribute, auto text_of) {
    return usd_samples(attribute, bent.frames, [&](int frame) {
      return text_of(
          bent.shapes[std::ranges::lower_bound(bent.frames, frame) - bent.frames.begin()]);
    });
  };
  const std::string points =
      samples("point3f[] points", [](const BentShape& shape) { return usd_points(shape.points); }) +
      samples("float3[] extent", [](const BentShape& shape) { return usd_extent(shape.points); });
  if (bent.frames.size() == 1) {
    return points + usd_primvar("normal3f", "normals", mesh,
                                [](const ShardVertex& vertex, Index) { return vertex.normal; });
  }
  return fmt::format(
      "{}normal3f[] primvars:normals (interpolation = \"faceVarying\")\n{}"
      "int[] primvars:normals:indices = {}\n",
      points,
      samples("normal3f[] primvars:normals",
              [](const BentShape& shape) { return usd_points(shape.normals); }),
      usd_array(3 * mesh.triangles.size(),
                [&](std::size_t i) { return mesh.triangles[i / 3][i % 3]; }));
}

/// All of a shard's mesh but its shape and materials.
std::string usd_surface(const ShardMesh& mesh, const ShardMeshes& meshes) {
  const std::size_t count = mesh.triangles.size();
  std::string text = fmt::format(
      "uniform token subdivisionScheme = \"none\"\n"
      "int[] faceVertexCounts = {}\nint[] faceVertexIndices = {}\n",
      usd_array(count, [](std::size_t) { return 3; }), usd_array(3 * count, [&](std::size_t i) {
        return mesh.vertices[mesh.triangles[i / 3][i % 3]].position;
      }));
  const auto shows_its_back = [&](Index m) { return meshes.materials[m].double_sided; };
  if (meshes.double_sided || std::ranges::any_of(mesh.material_of, shows_its_back))
    text += "uniform bool doubleSided = 1\n";
  for (Index set = 0; set <= meshes.more_uv_sets; ++set) {
    text +=
        usd_primvar("texCoord2f", usd_uv_name(set), mesh, [&](const ShardVertex& vertex, Index) {
          const bool has_own = set > 0 && vertex.detail < mesh.details.size();
          return has_own ? mesh.details[vertex.detail].more_uvs[set - 1] : vertex.uv;
        });
  }
  // A preview surface cannot multiply two colours, so the material's is part of the vertex's.
  return text +
         usd_primvar("color3f", "displayColor", mesh, [&](const ShardVertex& vertex, Index m) {
           const Color& color = meshes.materials[m].color;
           const Color own = meshes.has_colors ? vertex.color : Color{};
           return Vec3f{color.r * own.r, color.g * own.g, color.b * own.b};
         });
}

constexpr std::string_view usd_binds = "(prepend apiSchemas = [\"MaterialBindingAPI\"])";

/// A subset for each material, by whose name a user can also select the cut faces.
std::string usd_bindings(const ShardMesh& mesh, const UsdLooks& looks) {
  const auto binding = [&](Index material) {
    return fmt::format("rel material:binding = <{}/{}>\n", looks.path, looks.names[material]);
  };
  std::map<Index, std::vector<std::size_t>> faces;
  for (std::size_t t = 0; t < mesh.material_of.size(); ++t) faces[mesh.material_of[t]].push_back(t);
  std::string text = binding(faces.begin()->first) +
                     "uniform token subsetFamily:materialBind:familyType = \"partition\"\n";
  for (const auto& [material, own] : faces) {
    text += usd_block(
        fmt::format("def GeomSubset \"{}\" {}", looks.names[material], usd_binds),
        fmt::format("uniform token elementType = \"face\"\n"
                    "uniform token familyName = \"materialBind\"\nint[] indices = {}\n{}",
                    usd_array(own.size(), [&list = own](std::size_t i) { return list[i]; }),
                    binding(material)));
  }
  return text;
}

std::string usd_motion(const Tracks& tracks, Index shard, const JointKeys& keys) {
  std::string text = usd_samples("double3 xformOp:translate", keys.translation, [&](int frame) {
    return usd_value(to_float(tracks.pose(frame, shard).position));
  });
  Quat previous;
  text += usd_samples("quatf xformOp:orient", keys.rotation, [&](int frame) {
    const Quat q = normalized(tracks.pose(frame, shard).rotation);
    previous = dot(previous, q) < 0 ? -q : q;
    const Vec3f axis = to_float(Vec3{previous.x, previous.y, previous.z});
    return usd_tuple({static_cast<float>(previous.w), axis.x, axis.y, axis.z});
  });
  text += usd_samples("float3 xformOp:scale", keys.scale, [&](int frame) {
    const float size = tracks.scale(frame, shard);
    return usd_tuple({size, size, size});
  });
  text +=
      "uniform token[] xformOpOrder = "
      "[\"xformOp:translate\", \"xformOp:orient\", \"xformOp:scale\"]\n";

  // Renderers complain of a matrix that they cannot invert, so a shard of no size is hidden too.
  const auto is_gone = [&](int frame) {
    return tracks.scale(frame, shard) == 0 &&
           tracks.scale(std::min(frame + 1, tracks.frame_count - 1), shard) == 0;
  };
  std::vector<int> changes{0};
  for (int frame = 1; frame < tracks.frame_count; ++frame) {
    if (is_gone(frame) != is_gone(frame - 1)) changes.push_back(frame);
  }
  if (changes.size() == 1 && !is_gone(0)) return text;
  return text + usd_samples("token visibility", changes, [&](int frame) {
           return usd_string(is_gone(frame) ? "invisible" : "inherited");
         });
}

std::string usd_header(const std::string& root, const Tracks& tracks) {
  std::string clips;
  for (const ClipRange& clip : clips_of(tracks)) {
    clips += fmt::format(
        "      dictionary {} = {{\n        int firstFrame = {}\n        int lastFrame = {}\n"
        "        bool loop = {:d}\n      }}\n",
        usd_string(clip.name), clip.first_frame, clip.last_frame, clip.loop);
  }
  return fmt::format(
      "#usda 1.0\n(\n  defaultPrim = \"{0}\"\n  metersPerUnit = 1\n  upAxis = \"Y\"\n"
      "  startTimeCode = 0\n  endTimeCode = {1}\n  timeCodesPerSecond = {2}\n"
      "  framesPerSecond = {2}\n"
      "  customLayerData = {{\n    dictionary shatterClips = {{\n{3}    }}\n  }}\n)\n\n",
      root, tracks.frame_count - 1, tracks.fps, clips);
}

}  // namespace

OutputFiles usd_files(const std::string& stem, const ShardMeshes& meshes, const Tracks& tracks,
                      double tolerance, Warnings& warnings) {
  // A little is left for single precision. The two sides of a bent seam stray separately, so a bake
  // that bends gets much less, or gaps would show.
  const double allowed = (meshes.blends.empty() ? 0.9 : 0.1) * tolerance;
  std::set<std::string> taken;
  const std::string root = usd_identifier(stem, taken);
  UsdLooks looks = usd_looks(meshes, root, stem, warnings);
  std::vector<double> radii(tracks.shard_count);
  std::ranges::transform(shard_shapes(meshes, tracks), radii.begin(), &ShardShape::radius);
  const std::vector<JointKeys> keys = joint_keys(tracks, radii, allowed);

  std::vector<std::string> shards(tracks.shard_count);
  parallel_for(shards.size(), [&](std::size_t i) {
    const auto shard = static_cast<Index>(i);
    const ShardMesh& mesh = meshes.shards[shard];
    if (mesh.triangles.empty()) return;
    shards[shard] = usd_block(
        fmt::format("def Mesh \"{}\" {}", shard_name(shard, tracks.shard_count), usd_binds),
        usd_motion(tracks, shard, keys[shard]) +
            usd_shape(mesh, bent_shapes(meshes, tracks, shard, allowed)) +
            usd_surface(mesh, meshes) + usd_bindings(mesh, looks));
  });

  // The two outer prims are not indented, which would copy the whole text twice.
  shards.insert(shards.begin(), fmt::format("{}def Xform \"{}\" (kind = \"component\")\n{{\n{}"
                                            "def Xform \"Shards\"\n{{\n",
                                            usd_header(root, tracks), root, looks.text));
  shards.emplace_back("}\n}\n");
  OutputFiles files;
  files.push_back({.key = "usd", .bytes = joined_parts(std::move(shards))});
  append_files(files, std::move(looks.images));
  return files;
}

}  // namespace shatter
