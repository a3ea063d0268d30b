#include "preview/clip.h"

#include <algorithm>

#include "base/fail.h"
#include "base/left_out.h"
#include "base/limits.h"
#include "base/text.h"
#include "emit/guides.h"
#include "emit/obj/mtl.h"
#include "geometry/shapes.h"
#include "image/decode.h"
#include "preview/borrow_maps.h"
#include "read/mesh/mesh_formats.h"

namespace shatter {
namespace {

Vec3 vector_in(const Value& list) {
  return {list.at(std::size_t{0}).number(), list.at(1).number(), list.at(2).number()};
}

int count_in(const Value& manifest, std::string_view key, int most) {
  const Value& count = manifest.at(key);
  if (!count.is(Value::Kind::integer) || count.integer() < 1 || count.integer() > most) {
    fail(ErrorKind::input, "its {} is not a whole number from 1 to {}", key, most);
  }
  return static_cast<int>(count.integer());
}

const OutputFile& require_file(const OutputFiles& files, std::string_view key) {
  const OutputFile* file = find_file(files, key);
  if (file == nullptr) fail(ErrorKind::input, "it lists no {} under files", key);
  return *file;
}

Animation load_animation(const Value& manifest, const OutputFiles& files) {
  Animation animation;
  const std::string& encoding = manifest.at("encoding").text();
  const auto* known = std::ranges::find(encoding_names, encoding);
  if (known == encoding_names.end()) {
    fail(ErrorKind::input, "its encoding {} is unknown to this version", excerpt(encoding));
  }
  animation.encoding = static_cast<Encoding>(known - encoding_names.begin());
  animation.shard_count = count_in(manifest, "shard_count", limits::max_shards);
  animation.frame_count = count_in(manifest, "frame_count", limits::max_frames);
  animation.fps = count_in(manifest, "fps", 0xffffff);
  if (animation.encoding == Encoding::classic) {
    const Value& box = manifest.at("position_box");
    animation.position_box = {vector_in(box.at("min")), vector_in(box.at("max"))};
  }
  const OutputFile& png = require_file(files, "texture");
  std::optional<Image> decoded = decode_image(png.bytes);
  if (!decoded) fail(ErrorKind::input, "its texture {} is not a whole PNG file", excerpt(png.name));
  animation.image = std::move(*decoded);
  return animation;
}

Mesh load_mesh(const OutputFiles& files) {
  const OutputFile& obj = require_file(files, "obj");
  const auto find = [&](std::string_view referrer, std::string_view name) {
    for (const OutputFile& file : files) {
      if (referrer == obj.name ? file.key == "mtl" : file.name == name) {
        return std::optional(ReferencedFile{file.key, file.bytes});
      }
    }
    return std::optional<ReferencedFile>();
  };
  Warnings given_already;
  Mesh mesh = parse_obj({obj.name, obj.bytes, find}, given_already).mesh;
  mark_interior(mesh.materials);
  if (mesh.surface.triangles.empty()) {
    fail(ErrorKind::input, "its mesh {} has no faces", excerpt(obj.name));
  }
  return mesh;
}

/// The merged OBJ of a bake tells this by its UVs; that of a fracture, by objects and materials.
VertexRole role_of(const Mesh& mesh, std::size_t corner, const Clip& clip, bool is_bake) {
  if (!is_bake) {
    const bool interior = mesh.materials[mesh.material(corner / 3)].is_interior;
    return {mesh.object(corner / 3), playback_u(interior, no_index)};
  }
  if (mesh.uvs.empty() || !(mesh.uvs[corner].y > 0 && mesh.uvs[corner].y < 1)) return {no_index};
  return {static_cast<Index>(double{mesh.uvs[corner].y} * count_of(clip.shards)),
          mesh.uvs[corner].x};
}

bool needs_finish(const Material& material) {
  return !material.color_map.bytes.empty() || !material.normal_map.bytes.empty() ||
         material.emission != Vec3f{} || material.unlit;
}

/// `maps` has the UVs and the materials of the same triangles, and may be `mesh` itself.
SceneVertex vertex_of(const Mesh& mesh, const Mesh& maps, std::size_t corner) {
  Color color = mesh.materials[mesh.material(corner / 3)].color;
  if (!mesh.colors.empty()) {
    const Color& tint = mesh.colors[corner];
    color = {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a};
  }
  SceneVertex vertex{
      to_float(mesh.surface.positions[mesh.surface.triangles[corner / 3][corner % 3]]),
      mesh.normals.empty() ? Vec3f{} : mesh.normals[corner], color};
  const Material& material = maps.materials[maps.material(corner / 3)];
  if (material.alpha_mode == AlphaMode::mask && material.transmission == 0) vertex.color.a = 1;
  if (needs_finish(material)) vertex.finish = maps.material(corner / 3);
  if (needs_finish(material) && !maps.uvs.empty()) vertex.uv = maps.uvs[corner];
  return vertex;
}

Vec2f normal_uv_of(const Mesh& maps, std::size_t corner) {
  const TextureImage& map = maps.materials[maps.material(corner / 3)].normal_map;
  return map.bytes.empty() || maps.uvs.empty() ? Vec2f{} : maps.uv_set(map.uv_set)[corner];
}

/// Corners that are alike in all but their triangle become one vertex.
void add_model(Clip& clip, const Mesh& mesh, const Mesh& maps, bool is_bake) {
  std::vector<SceneVertex>& vertices = clip.model.vertices;
  std::vector<Index> latest_at(mesh.surface.positions.size(), no_index);
  std::vector<Index> earlier;  // Per vertex: another at the same position.
  clip.model.triangles = mesh.surface.triangles;
  for (std::size_t corner = 0; corner < 3 * mesh.surface.triangles.size(); ++corner) {
    const SceneVertex vertex = vertex_of(mesh, maps, corner);
    const Vec2f normal_uv = normal_uv_of(maps, corner);
    const VertexRole role = role_of(mesh, corner, clip, is_bake);
    if (role.shard >= clip.shards.size())
      fail(ErrorKind::input, "its mesh has more shards than its shard_count, or than it lists");
    Index& index = clip.model.triangles[corner / 3][corner % 3];
    Index& latest = latest_at[index];
    for (index = latest; index != no_index; index = earlier[index]) {
      if (vertices[index].normal == vertex.normal && vertices[index].color == vertex.color &&
          vertices[index].uv == vertex.uv && vertices[index].finish == vertex.finish &&
          clip.normal_uvs[index] == normal_uv && clip.roles[index].u == role.u &&
          clip.roles[index].shard == role.shard) {
        break;
      }
    }
    if (index != no_index) continue;
    earlier.push_back(latest);
    index = latest = count_of(vertices);
    vertices.push_back(vertex);
    clip.roles.push_back(role);
    clip.normal_uvs.push_back(normal_uv);
    clip.shards[role.shard].box.add(to_double(vertex.position));
    clip.box.add(to_double(vertex.position));
  }
}

Surface hull_in(const Value& hull) {
  Surface surface;
  for (const Value& position : hull.at("positions").items())
    surface.positions.push_back(vector_in(position));
  for (const Value& corners : hull.at("triangles").items()) {
    Triangle& triangle = surface.triangles.emplace_back();
    for (std::size_t k = 0; k < 3; ++k) {
      triangle[k] = static_cast<Index>(corners.at(k).integer());
      if (triangle[k] >= surface.positions.size())
        fail(ErrorKind::input, "a collider's hull lacks a position");
    }
  }
  return surface;
}

/// Nothing for a collider that is a mesh, if the manifest has only its bounds.
Scene prop_shape(const Value& prop, const Color& color, double model_size) {
  Scene scene;
  const std::string& shape = prop.at("shape").text();
  if (shape == "sphere") {
    scene.add(sphere_surface({{}, prop.at("radius").number()}), color);
    for (SceneVertex& vertex : scene.vertices) {
      vertex.normal = to_float(normalized(to_double(vertex.position)));
    }
  } else if (const Value* hull = prop.find("hull")) {
    scene.add(hull_in(*hull), color);
  } else if (shape == "box") {
    const Vec3 half = vector_in(prop.at("size")) / 2;
    scene.add(box_surface({-half, half}), color);
  } else if (shape == "plane") {
    const Tangents sides = tangents_of(normalized(vector_in(prop.at("normal"))));
    const Vec3 u = sides.u * (2.5 * model_size);
    const Vec3 v = sides.v * (2.5 * model_size);
    scene.add({{u + v, v - u, -u - v, u - v}, {{0, 1, 2}, {0, 2, 3}}},
              {color.r, color.g, color.b, 0.5F});
  }
  return scene;
}

void add_props(Clip& clip, const Value* listed, bool are_projectiles) {
  if (listed == nullptr) return;
  const Color color = are_projectiles ? Color{0.07F, 0.075F, 0.085F} : Color{0.2F, 0.26F, 0.34F};
  for (const Value& item : listed->items()) {
    ClipProp prop{prop_shape(item, color, clip.box.size()), are_projectiles};
    prop.first_frame = static_cast<int>(item.at("first_frame").integer());
    for (const Value& position : item.at("positions").items()) {
      const Value& q = item.at("rotations").at(prop.path.size());
      const Vec3 axis = vector_in(q);
      prop.path.push_back({vector_in(position), {axis.x, axis.y, axis.z, q.at(3).number()}});
    }
    if (!prop.path.empty() && !prop.shape.triangles.empty()) clip.props.push_back(std::move(prop));
  }
}

}  // namespace

Pose ClipProp::pose_at(double frame) const {
  const auto whole = static_cast<std::size_t>(frame);
  const Pose& before = path[std::min(whole, path.size() - 1)];
  const Pose& after = path[std::min(whole + 1, path.size() - 1)];
  const double t = frame - std::floor(frame);
  return {lerp(before.position, after.position, t), nlerp(before.rotation, after.rotation, t)};
}

std::vector<std::string> clip_file_keys() {
  return {"obj", "mtl", "texture", "dust_buffer", "guides"};
}

bool lacks_maps(const OutputFiles& files) {
  const OutputFile* mtl = find_file(files, "mtl");
  return mtl != nullptr && mtl->bytes.starts_with(mtl_lacks_maps);
}

Mesh maps_in_glb(std::string bytes, std::string_view name) {
  const auto find_none = [](std::string_view, std::string_view) {
    return std::optional<ReferencedFile>();
  };
  Warnings about_the_rest;
  return parse_gltf({name, std::move(bytes), find_none, /*unposed=*/true}, about_the_rest).mesh;
}

Clip load_clip(const Value& manifest, const OutputFiles& files, const Mesh* maps,
               Warnings& warnings) {
  Clip clip;
  for (const Value& shard : manifest.at("shards").items()) {
    clip.shards.push_back({vector_in(shard.at("pivot")), shard.at("volume").number()});
  }
  const Mesh mesh = load_mesh(files);
  const std::optional<Mesh> borrowed =
      maps != nullptr ? std::optional(with_borrowed_maps(mesh, *maps)) : std::nullopt;
  const Mesh& mapped = borrowed ? *borrowed : mesh;
  add_model(clip, mesh, mapped, manifest.find("encoding") != nullptr);
  std::vector<std::string> unreadable;
  clip.model.finishes =
      std::make_shared<const std::vector<Finish>>(finishes_of(mapped.materials, unreadable));
  if (!unreadable.empty()) {
    warnings.push_back(
        fmt::format("previews cannot draw {}; KTX2 and the like need a PNG or JPEG fallback",
                    named_few("texture", unreadable)));
  }
  for (ClipShard& shard : clip.shards) {
    if (shard.box.empty()) shard.box.add(shard.pivot);
  }
  load_motion(clip, manifest, files);
  return clip;
}

void load_motion(Clip& clip, const Value& manifest, const OutputFiles& files) {
  clip.model.ground.reset();
  clip.props.clear();
  clip.guides.reset();
  if (manifest.find("encoding") != nullptr) {
    clip.animation = load_animation(manifest, files);
    if (clip.animation->shard_count != clip.shards.size()) {
      fail(ErrorKind::input, "its shard_count is not the length of its list of shards");
    }
    if (!manifest.at("ground").is_null()) clip.model.ground = manifest.at("ground").number();
  }
  add_props(clip, manifest.find("projectiles"), true);
  add_props(clip, manifest.find("colliders"), false);
  if (const OutputFile* file = find_file(files, "guides")) {
    clip.guides = parse_guides(file->bytes, file->name, clip.shards.size());
  }
}

}  // namespace shatter
