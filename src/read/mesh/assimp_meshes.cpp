// FBX and glTF 1.0: flattens the scene that assimp imports into one mesh.

#include <assimp/scene.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/cancellation.h"
#include "geometry/rotation.h"
#include "read/mesh/assimp_materials.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

Affine to_affine(const aiMatrix4x4& m) {
  return {{{Vec3{m.a1, m.a2, m.a3}, Vec3{m.b1, m.b2, m.b3}, Vec3{m.c1, m.c2, m.c3}}},
          {m.a4, m.b4, m.c4}};
}

Vec3 to_vec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }

struct PlacedNode {
  const aiNode* node = nullptr;
  Affine place;
  Index parent = no_index;
};

/// Depth first, as the file lists them.
std::vector<PlacedNode> placed_nodes(const aiNode& root, const Affine& root_place) {
  std::vector<PlacedNode> placed;
  std::vector<PlacedNode> waiting{{&root, root_place}};
  while (!waiting.empty()) {
    throw_if_cancelled();
    const PlacedNode parent = placed.emplace_back(waiting.back());
    waiting.pop_back();
    for (unsigned i = parent.node->mNumChildren; i-- > 0;) {
      const aiNode* child = parent.node->mChildren[i];
      waiting.push_back(
          {child, parent.place * to_affine(child->mTransformation), count_of(placed) - 1});
    }
  }
  return placed;
}

double scene_setting(const aiScene& scene, std::string_view key, double fallback) {
  for (unsigned i = 0; scene.mMetaData != nullptr && i < scene.mMetaData->mNumProperties; ++i) {
    if (scene.mMetaData->mKeys[i].C_Str() != key) continue;
    const aiMetadataEntry& entry = scene.mMetaData->mValues[i];
    if (entry.mType == AI_INT32) return *static_cast<const std::int32_t*>(entry.mData);
    if (entry.mType == AI_FLOAT) return *static_cast<const float*>(entry.mData);
    if (entry.mType == AI_DOUBLE) return *static_cast<const double*>(entry.mData);
  }
  return fallback;
}

/// From the axes and the unit that an FBX file declares, to metres with Y up.
Affine fbx_root_place(const aiScene& scene) {
  const auto axis = [&](const std::string& key, double usual) {
    const double index = scene_setting(scene, key, usual);
    const double sign = scene_setting(scene, key + "Sign", 1) < 0 ? -1 : 1;
    return Vec3{index == 0 ? sign : 0, index == 1 ? sign : 0, index == 2 ? sign : 0};
  };
  Mat3 axes{{axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2)}};
  if (determinant(axes) == 0) axes = Affine{}.linear;
  const double centimetres = scene_setting(scene, "UnitScaleFactor", 1);
  return {axes * (centimetres > 0 ? centimetres / 100 : 0.01), {}};
}

/// The four joints that weigh most on each vertex.
std::vector<SkinWeights> skin_of(const aiMesh& mesh) {
  std::vector<SkinWeights> skin(mesh.mNumBones > 0 ? mesh.mNumVertices : 0);
  for (unsigned joint = 0; joint < std::min(mesh.mNumBones, 0x10000U); ++joint) {
    const aiBone& bone = *mesh.mBones[joint];
    for (const aiVertexWeight& given : std::span(bone.mWeights, bone.mNumWeights)) {
      if (given.mVertexId >= skin.size()) continue;
      auto& [joints, weights] = skin[given.mVertexId];
      const auto least = std::min_element(weights.begin(), weights.end()) - weights.begin();
      if (!(given.mWeight > weights[least])) continue;
      weights[least] = given.mWeight;
      joints[least] = static_cast<std::uint16_t>(joint);
    }
  }
  return skin;
}

class SceneFlattener {
 public:
  SceneFlattener(const aiScene& scene, bool is_gltf, const MeshSource& source, Warnings& warnings)
      : scene_(scene), is_gltf_(is_gltf), source_(source), warnings_(warnings) {}

  MeshFile flatten() && {
    const aiNode& root = *scene_.mRootNode;
    nodes_ =
        placed_nodes(root, is_gltf_ ? to_affine(root.mTransformation) : fbx_root_place(scene_));

    std::vector<std::string> objects;
    std::vector<NamedPlace> nodes;
    std::vector<Index> object_node;
    for (const PlacedNode& placed : nodes_) {
      nodes.push_back(
          {decode_text(placed.node->mName.C_Str()), placed.place, placed.parent, count_of(nodes)});
      for (const unsigned index : std::span(placed.node->mMeshes, placed.node->mNumMeshes)) {
        if (index < scene_.mNumMeshes) {
          add_mesh(*scene_.mMeshes[index], source_.unposed ? Affine{} : placed.place);
        }
      }
      if (polygons_.object_of.size() == polygons_.sizes.size()) continue;
      polygons_.object_of.resize(polygons_.sizes.size(), count_of(objects));
      objects.push_back(nodes.back().name);
      object_node.push_back(count_of(nodes) - 1);
    }
    const auto complete = [](auto& values, std::size_t size) {
      values.resize(values.empty() ? 0 : size);
    };
    complete(polygons_.normals, polygons_.corners.size());
    complete(polygons_.uvs, polygons_.corners.size());
    complete(polygons_.colors, polygons_.corners.size());
    complete(skin_, polygons_.positions.size());
    MeshFile file = to_mesh_file(std::move(polygons_));
    file.mesh.skin = std::move(skin_);
    file.mesh.materials = std::move(materials_);
    file.mesh.objects = std::move(objects);
    file.nodes = std::move(nodes);
    file.object_node = std::move(object_node);
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
      file.animations.push_back(decode_text(animation->mName.C_Str()));
    }
    return file;
  }

 private:
  void add_mesh(const aiMesh& mesh, const Affine& node_place) {
    if (mesh.mVertices == nullptr || mesh.mNumVertices == 0) return;
    const std::vector<SkinWeights> skin = skin_of(mesh);
    const Index first = count_of(polygons_.positions);
    check_triangle_count((std::size_t{first} + mesh.mNumVertices) / 3, source_.path);
    for (unsigned v = 0; v < mesh.mNumVertices; ++v) {
      polygons_.positions.push_back(node_place.point(to_vec3(mesh.mVertices[v])));
    }
    if (!skin.empty()) skin_.resize(first);
    skin_.insert(skin_.end(), skin.begin(), skin.end());

    const bool has_material = mesh.mMaterialIndex < scene_.mNumMaterials;
    const aiVector3D* uvs =
        mesh.mTextureCoords[has_material ? uv_set_of_material(scene_, mesh.mMaterialIndex) : 0];
    const bool mirrored = node_place.mirrors();
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const unsigned size = face.mNumIndices;
      if (size < 3) continue;
      polygons_.sizes.push_back(size);
      for (unsigned k = 0; k < size; ++k) {
        const unsigned v = face.mIndices[mirrored ? (size - k) % size : k];
        if (v >= mesh.mNumVertices)
          FileLine{source_.path}.fail("a face uses a vertex that is missing");
        polygons_.corners.push_back(first + v);
        if (mesh.mNormals != nullptr)
          set_last(
              polygons_.normals,
              to_float(normalized(node_place.normal_matrix() * to_vec3(mesh.mNormals[v]), {})));
        if (uvs != nullptr) set_last(polygons_.uvs, Vec2f{uvs[v].x, uvs[v].y});
        if (mesh.mColors[0] != nullptr) set_last(polygons_.colors, color_of(mesh.mColors[0][v]));
      }
    }
    check_triangle_count(polygons_.sizes.size(), source_.path);
    if (polygons_.material_of.size() == polygons_.sizes.size()) return;
    polygons_.material_of.resize(polygons_.sizes.size(),
                                 material(has_material ? mesh.mMaterialIndex : no_index));
  }

  /// Sets an attribute of the newest corner.
  template <typename Value>
  void set_last(std::vector<Value>& values, const Value& value) {
    values.resize(polygons_.corners.size());
    values.back() = value;
  }

  [[nodiscard]] Color color_of(const aiColor4D& c) const {
    if (!is_gltf_) return from_srgb(c.r, c.g, c.b, c.a);
    const auto unit = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
    return {unit(c.r), unit(c.g), unit(c.b), unit(c.a)};
  }

  /// Our index for one of the scene's materials. Names are made distinct, as MTL needs.
  Index material(Index in_scene) {
    const auto [place, is_new] = material_indices_.try_emplace(in_scene, count_of(materials_));
    if (!is_new) return place->second;
    Material& added = materials_.emplace_back(
        in_scene == no_index
            ? Material{}
            : material_from_assimp(scene_, in_scene, is_gltf_, source_, warnings_));
    while (!material_names_.insert(added.name).second) added.name += fmt::format(".{}", in_scene);
    return place->second;
  }

  const aiScene& scene_;
  bool is_gltf_;
  const MeshSource& source_;
  Warnings& warnings_;
  std::vector<PlacedNode> nodes_;
  Polygons polygons_;
  std::vector<SkinWeights> skin_;
  std::vector<Material> materials_;
  std::map<Index, Index> material_indices_;
  std::set<std::string> material_names_;
};

MeshFile flatten_import(const MeshSource& source, const std::string& extension,
                        Warnings& warnings) {
  const AssimpScene scene = import_with_assimp(source, extension);
  if (scene->mRootNode == nullptr) return {};
  return SceneFlattener(*scene, extension != "fbx", source, warnings).flatten();
}

}  // namespace

MeshFile parse_gltf_1(const MeshSource& source, Warnings& warnings) {
  return flatten_import(source, "gltf", warnings);
}

MeshFile parse_fbx(MeshSource source, Warnings& warnings) {
  if (!source.bytes.starts_with("Kaydara")) source.bytes = decode_text(std::move(source.bytes));
  return flatten_import(source, "fbx", warnings);
}

}  // namespace shatter
