// FBX and glTF 1.0: flattens the scene that assimp imports into one mesh.

#include <assimp/scene.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/cancellation.h"
#include "base/left_out.h"
#include "read/fbx/fbx_materials.h"
#include "read/fbx/models.h"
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

/// The four joints that weigh most on each vertex. A node has a mesh for each material, so its
/// joints are numbered by name.
std::vector<SkinWeights> skin_of(const aiMesh& mesh, std::map<std::string, Index>& numbers) {
  std::vector<SkinWeights> skin(mesh.mNumBones > 0 ? mesh.mNumVertices : 0);
  for (unsigned b = 0; b < mesh.mNumBones && numbers.size() < 0x10000U; ++b) {
    const aiBone& bone = *mesh.mBones[b];
    const Index joint =
        numbers.try_emplace(decode_text(bone.mName.C_Str()), count_of(numbers)).first->second;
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

/// Where its joints take each vertex of a mesh. One that has none stays at `unskinned`.
std::vector<Affine> skinned_places(const aiMesh& mesh, const std::map<std::string, Affine>& joints,
                                   const Affine& unskinned) {
  std::vector<Affine> places(mesh.mNumVertices, Affine{Mat3{}, {}});
  std::vector<double> totals(mesh.mNumVertices);
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const auto joint = joints.find(decode_text(bone->mName.C_Str()));
    if (joint == joints.end()) continue;
    for (const auto& [v, weight] : std::span(bone->mWeights, bone->mNumWeights)) {
      if (v >= places.size() || !(weight > 0)) continue;
      places[v].linear = places[v].linear + joint->second.linear * weight;
      places[v].shift += joint->second.shift * weight;
      totals[v] += weight;
    }
  }
  for (std::size_t v = 0; v < places.size(); ++v) {
    places[v] = totals[v] > 0
                    ? Affine{places[v].linear * (1 / totals[v]), places[v].shift / totals[v]}
                    : unskinned;
  }
  return places;
}

/// A mesh's positions or normals, with its blend shapes applied.
std::vector<Vec3> with_shapes(const aiMesh& mesh, const aiVector3D* base,
                              aiVector3D* aiAnimMesh::*member,
                              const std::map<std::string, double>& weights) {
  std::vector<Vec3> values(base != nullptr ? mesh.mNumVertices : 0);
  for (std::size_t v = 0; v < values.size(); ++v) values[v] = to_vec3(base[v]);
  for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    const auto weight = weights.find(decode_text(shape->mName.C_Str()));
    const aiVector3D* target = shape->*member;
    if (weight == weights.end() || target == nullptr || shape->mNumVertices < values.size())
      continue;
    for (std::size_t v = 0; v < values.size(); ++v) {
      values[v] += (to_vec3(target[v]) - to_vec3(base[v])) * weight->second;
    }
  }
  return values;
}

/// A mesh's UV sets in the order of the Mesh's: those that its material names, then the others.
std::vector<const aiVector3D*> ordered_uv_sets(const aiMesh& mesh,
                                               std::span<const std::string> names) {
  std::vector<const aiVector3D*> sets;
  for (const std::string& name : names) {
    sets.push_back(mesh.mTextureCoords[0]);
    for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
      const aiString* own = mesh.GetTextureCoordsName(set);
      if (own != nullptr && own->C_Str() == name) sets.back() = mesh.mTextureCoords[set];
    }
  }
  for (const aiVector3D* set : mesh.mTextureCoords) {
    if (set != nullptr && std::ranges::count(sets, set) == 0) sets.push_back(set);
  }
  sets.resize(mesh.mTextureCoords[0] == nullptr ? 0
                                                : std::min<std::size_t>(sets.size(), max_uv_sets));
  return sets;
}

class SceneFlattener {
 public:
  /// `fbx` is null for glTF.
  SceneFlattener(const aiScene& scene, const FbxDocument* fbx, const MeshSource& source,
                 Warnings& warnings)
      : scene_(scene), fbx_(fbx), source_(source), warnings_(warnings) {}

  MeshFile flatten() && {
    const aiNode& root = *scene_.mRootNode;
    const std::vector<PlacedNode> placed = placed_nodes(
        root, fbx_ == nullptr ? to_affine(root.mTransformation) : fbx_root_place(scene_));
    std::vector<NamedPlace> nodes;
    nodes.reserve(placed.size());
    for (const auto& [node, place, parent] : placed) {
      nodes.push_back({decode_text(node->mName.C_Str()), place, parent, count_of(nodes)});
    }
    const std::vector<FbxModel> models =
        fbx_ != nullptr ? match_fbx_models(*fbx_, nodes) : std::vector<FbxModel>(nodes.size());
    for (Index n = 0; n < nodes.size(); ++n) model_places_[models[n].object] = nodes[n].place;

    std::vector<Index> object_node;
    std::vector<std::vector<std::string>> object_joints;
    for (Index n = 0; n < nodes.size(); ++n) {
      joints_.clear();
      for (const unsigned index : std::span(placed[n].node->mMeshes, placed[n].node->mNumMeshes)) {
        if (index >= scene_.mNumMeshes) continue;
        add_mesh(*scene_.mMeshes[index], source_.unposed ? Affine{} : nodes[n].place,
                 models[n].object);
      }
      if (polygons_.object_of.size() == polygons_.sizes.size()) continue;
      polygons_.object_of.resize(polygons_.sizes.size(), count_of(object_node));
      object_node.push_back(n);
      std::vector<std::string>& names = object_joints.emplace_back(joints_.size());
      for (const auto& [name, joint] : joints_) names[joint] = name;
    }
    MeshFile file = finish();
    for (const Index n : object_node) {
      file.mesh.objects.push_back(nodes[n].name);
      file.object_is_hidden.push_back(models[n].is_hidden);
    }
    file.nodes = std::move(nodes);
    file.object_node = std::move(object_node);
    file.object_joints = std::move(object_joints);
    return file;
  }

 private:
  MeshFile finish() {
    const auto complete = [](auto& values, std::size_t size) {
      values.resize(values.empty() ? 0 : size);
    };
    const std::size_t corners = polygons_.corners.size();
    complete(polygons_.normals, corners);
    complete(polygons_.tangents, corners);
    complete(polygons_.uvs, corners);
    for (std::vector<Vec2f>& set : polygons_.more_uvs) set.resize(corners);
    complete(polygons_.colors, corners);
    complete(skin_, polygons_.positions.size());
    MeshFile file = to_mesh_file(std::move(polygons_));
    file.mesh.skin = std::move(skin_);
    file.mesh.objects.clear();
    file.mesh.materials.clear();
    for (FbxMaterial& read : materials_) file.mesh.materials.push_back(std::move(read.material));
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
      file.animations.push_back(decode_text(animation->mName.C_Str()));
    }
    if (scene_.mNumCameras > 0) note_left_out(warnings_, source_.path, "its cameras");
    if (scene_.mNumLights > 0) note_left_out(warnings_, source_.path, "its lights");
    return file;
  }

  void add_mesh(const aiMesh& mesh, const Affine& place, const FbxObject* model) {
    if (mesh.mVertices == nullptr || mesh.mNumVertices == 0) return;
    const Index first = count_of(polygons_.positions);
    check_triangle_count((std::size_t{first} + mesh.mNumVertices) / 3, source_.path);
    std::map<std::string, double> weights;
    if (mesh.mNumAnimMeshes > 0 && model != nullptr) {
      weights = shape_weights(*fbx_, *model);
      note_left_out(warnings_, source_.path, "its blend shapes, but for their default weights");
    }
    if (mesh.mColors[1] != nullptr)
      note_left_out(warnings_, source_.path, "its further sets of vertex colours");
    std::vector<Affine> posed;
    if (mesh.mNumBones > 0 && model != nullptr && !source_.unposed)
      posed = skinned_places(mesh, joint_places(*fbx_, *model, model_places_), place);
    const auto place_of = [&](Index v) -> const Affine& {
      return posed.empty() ? place : posed[v];
    };
    for (const Vec3& position :
         with_shapes(mesh, mesh.mVertices, &aiAnimMesh::mVertices, weights)) {
      polygons_.positions.push_back(
          place_of(count_of(polygons_.positions) - first).point(position));
    }
    const std::vector<SkinWeights> skin = skin_of(mesh, joints_);
    if (!skin.empty()) skin_.resize(first);
    skin_.insert(skin_.end(), skin.begin(), skin.end());

    const std::size_t first_corner = polygons_.corners.size();
    const bool mirrored = place_of(0).mirrors();
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const unsigned size = face.mNumIndices;
      if (size < 3) {
        note_left_out(warnings_, source_.path, "its points and lines");
        continue;
      }
      polygons_.sizes.push_back(size);
      for (unsigned k = 0; k < size; ++k) {
        const unsigned v = face.mIndices[mirrored ? (size - k) % size : k];
        if (v >= mesh.mNumVertices)
          FileLine{source_.path}.fail("a face uses a vertex that is missing");
        polygons_.corners.push_back(first + v);
      }
    }
    check_triangle_count(polygons_.sizes.size(), source_.path);
    if (polygons_.corners.size() == first_corner) return;
    const Index own = material(mesh.mMaterialIndex, model);
    polygons_.material_of.resize(polygons_.sizes.size(), own);

    const auto add = [&](auto& values, auto at_vertex) {
      values.resize(first_corner);
      for (const Index corner : std::span(polygons_.corners).subspan(first_corner)) {
        values.push_back(at_vertex(corner - first));
      }
    };
    const std::vector<Vec3> normals =
        with_shapes(mesh, mesh.mNormals, &aiAnimMesh::mNormals, weights);
    const Mat3 turn = place.normal_matrix();
    if (!normals.empty()) {
      add(polygons_.normals, [&](Index v) {
        return to_float(
            normalized((posed.empty() ? turn : posed[v].normal_matrix()) * normals[v], {}));
      });
    }
    if (!normals.empty() && mesh.mTangents != nullptr && mesh.mBitangents != nullptr) {
      add(polygons_.tangents, [&](Index v) {
        const Vec3 along = to_vec3(mesh.mTangents[v]);
        const bool is_left_handed = dot(cross(normals[v], along), to_vec3(mesh.mBitangents[v])) < 0;
        return Tangent{to_float(normalized(place_of(v).linear * along, {})),
                       is_left_handed == mirrored ? 1.0F : -1.0F};
      });
    }
    const std::vector<const aiVector3D*> uvs = ordered_uv_sets(mesh, materials_[own].uv_sets);
    for (std::size_t set = 0; set < uvs.size(); ++set) {
      if (polygons_.more_uvs.size() < set) polygons_.more_uvs.resize(set);
      add(set == 0 ? polygons_.uvs : polygons_.more_uvs[set - 1], [&](Index v) {
        return Vec2f{uvs[set][v].x, uvs[set][v].y};
      });
    }
    if (mesh.mColors[0] != nullptr) {
      add(polygons_.colors, [&](Index v) { return color_of(mesh.mColors[0][v]); });
    }
  }

  [[nodiscard]] Color color_of(const aiColor4D& c) const {
    if (fbx_ != nullptr) return from_srgb(c.r, c.g, c.b, c.a);
    const auto unit = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
    return {unit(c.r), unit(c.g), unit(c.b), unit(c.a)};
  }

  FbxMaterial read_material(Index in_scene, const FbxObject* model) {
    if (in_scene >= scene_.mNumMaterials) return {};
    const std::string name = assimp_material_name(scene_, in_scene);
    for (const FbxLink& link :
         model != nullptr ? fbx_->links_to(model->id, "Material") : std::vector<FbxLink>()) {
      if (link.object->name == name)
        return read_fbx_material(*fbx_, *link.object, source_, warnings_);
    }
    return {material_from_assimp(scene_, in_scene, source_, warnings_)};
  }

  /// Our index for one of the scene's materials. Names are made distinct, as MTL needs.
  Index material(Index in_scene, const FbxObject* model) {
    const auto [place, is_new] = material_indices_.try_emplace(in_scene, count_of(materials_));
    if (!is_new) return place->second;
    Material& added = materials_.emplace_back(read_material(in_scene, model)).material;
    if (added.name.empty()) added.name = fmt::format("material{}", in_scene);
    while (!material_names_.insert(added.name).second) added.name += fmt::format(".{}", in_scene);
    return place->second;
  }

  const aiScene& scene_;
  const FbxDocument* fbx_;
  const MeshSource& source_;
  Warnings& warnings_;
  Polygons polygons_;
  std::vector<SkinWeights> skin_;
  std::map<std::string, Index> joints_;  ///< Of the newest node.
  std::map<const FbxObject*, Affine> model_places_;
  std::vector<FbxMaterial> materials_;
  std::map<Index, Index> material_indices_;
  std::set<std::string> material_names_;
};

MeshFile flatten_import(const MeshSource& source, const FbxDocument* fbx, Warnings& warnings) {
  const AssimpScene scene = import_with_assimp(source, fbx != nullptr ? "fbx" : "gltf");
  if (scene->mRootNode == nullptr) return {};
  return SceneFlattener(*scene, fbx, source, warnings).flatten();
}

}  // namespace

MeshFile parse_gltf_1(const MeshSource& source, Warnings& warnings) {
  return flatten_import(source, nullptr, warnings);
}

MeshFile parse_fbx(MeshSource source, Warnings& warnings) {
  if (!source.bytes.starts_with("Kaydara")) source.bytes = decode_text(std::move(source.bytes));
  const FbxDocument document(source.bytes, source.path);
  return flatten_import(source, &document, warnings);
}

}  // namespace shatter
