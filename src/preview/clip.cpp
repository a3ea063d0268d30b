#include "preview/clip.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "geometry/shapes.h"
#include "image/decode.h"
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
  const auto find_mtl = [&](std::string_view referrer, std::string_view /*name*/) {
    const OutputFile* mtl = referrer == obj.name ? find_file(files, "mtl") : nullptr;
    return mtl != nullptr ? std::optional(ReferencedFile{"mtl", mtl->bytes}) : std::nullopt;
  };
  Warnings about_maps;  // Previews draw none.
  Mesh mesh = parse_obj({obj.name, obj.bytes, find_mtl}, about_maps).mesh;
  mark_interior(mesh.materials);
  if (mesh.surface.triangles.empty()) {
    fail(ErrorKind::input, "its mesh {} has no faces", excerpt(obj.name));
  }
  return mesh;
}

/// The merged OBJ of a bake tells this by its UVs; that of a fracture, by objects and materials.
VertexRole role_of(const Mesh& mesh, std::size_t corner, const Clip& clip) {
  if (!clip.animation) {
    const bool interior = mesh.materials[mesh.material(corner / 3)].is_interior;
    return {mesh.object(corner / 3), playback_u(interior, no_index)};
  }
  if (mesh.uvs.empty() || !(mesh.uvs[corner].y > 0 && mesh.uvs[corner].y < 1)) return {no_index};
  return {static_cast<Index>(double{mesh.uvs[corner].y} * count_of(clip.shards)),
          mesh.uvs[corner].x};
}

SceneVertex vertex_of(const Mesh& mesh, std::size_t corner) {
  Color color = mesh.materials[mesh.material(corner / 3)].color;
  if (!mesh.colors.empty()) {
    const Color& tint = mesh.colors[corner];
    color = {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a};
  }
  return {to_float(mesh.surface.positions[mesh.surface.triangles[corner / 3][corner % 3]]),
          mesh.normals.empty() ? Vec3f{} : mesh.normals[corner], color};
}

/// Corners that are alike in all but their triangle become one vertex.
void add_model(Clip& clip, const Mesh& mesh) {
  std::vector<SceneVertex>& vertices = clip.model.vertices;
  std::vector<Index> latest_at(mesh.surface.positions.size(), no_index);
  std::vector<Index> earlier;  // Per vertex: another at the same position.
  clip.model.triangles = mesh.surface.triangles;
  for (std::size_t corner = 0; corner < 3 * mesh.surface.triangles.size(); ++corner) {
    const SceneVertex vertex = vertex_of(mesh, corner);
    const VertexRole role = role_of(mesh, corner, clip);
    if (role.shard >= clip.shards.size()) fail(ErrorKind::input, "its mesh has other shards");
    Index& index = clip.model.triangles[corner / 3][corner % 3];
    Index& latest = latest_at[index];
    for (index = latest; index != no_index; index = earlier[index]) {
      if (vertices[index].normal == vertex.normal && vertices[index].color == vertex.color &&
          clip.roles[index].u == role.u && clip.roles[index].shard == role.shard) {
        break;
      }
    }
    if (index != no_index) continue;
    earlier.push_back(latest);
    index = latest = count_of(vertices);
    vertices.push_back(vertex);
    clip.roles.push_back(role);
    clip.shards[role.shard].box.add(to_double(vertex.position));
    clip.box.add(to_double(vertex.position));
  }
}

/// Nothing for a collider that is a mesh, of which the manifest has only the bounds.
Scene prop_shape(const Value& prop, const Color& color, double model_size) {
  Scene scene;
  const std::string& shape = prop.at("shape").text();
  if (shape == "sphere") {
    scene.add(sphere_surface({{}, prop.at("radius").number()}), color);
    for (SceneVertex& vertex : scene.vertices) {
      vertex.normal = to_float(normalized(to_double(vertex.position)));
    }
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

std::vector<std::string> clip_file_keys() { return {"obj", "mtl", "texture", "dust_buffer"}; }

Clip load_clip(const Value& manifest, const OutputFiles& files) {
  Clip clip;
  for (const Value& shard : manifest.at("shards").items()) {
    clip.shards.push_back({vector_in(shard.at("pivot")), shard.at("volume").number()});
  }
  if (manifest.find("encoding") != nullptr) {
    clip.animation = load_animation(manifest, files);
    if (clip.animation->shard_count != clip.shards.size()) {
      fail(ErrorKind::input, "its shard_count is not the length of its list of shards");
    }
    if (!manifest.at("ground").is_null()) clip.model.ground = manifest.at("ground").number();
  }
  add_model(clip, load_mesh(files));
  for (ClipShard& shard : clip.shards) {
    if (shard.box.empty()) shard.box.add(shard.pivot);
  }
  add_props(clip, manifest.find("projectiles"), true);
  add_props(clip, manifest.find("colliders"), false);
  return clip;
}

}  // namespace shatter
