#include <algorithm>
#include <map>

#include "base/left_out.h"
#include "read/animation/rig.h"
#include "read/gltf/accessors.h"
#include "read/gltf/gltf_meshes.h"
#include "read/gltf/scene.h"

namespace shatter {
namespace {

/// A node when no animation plays.
struct StillNode {
  Index parent = no_index;
  Affine place;
  Vec3 translation, scale{1, 1, 1};
  Quat rotation;
};

struct NodeCurves {
  VectorCurve translation, rotation, scale;
};

struct GltfMotion {
  std::vector<StillNode> nodes;
  std::vector<Index> order;                             ///< Parents first.
  std::vector<std::map<Index, NodeCurves>> animations;  ///< By node.
};

std::vector<StillNode> still_nodes(const GltfFile& file) {
  const std::vector<tinygltf::Node>& given = file.model().nodes;
  std::vector<StillNode> nodes(given.size());
  for (Index n = 0; n < given.size(); ++n) {
    for (const int child : given[n].children) {
      if (file.item(nodes, child, "node").parent != no_index) {
        file.where().fail("the node {} has two parents, so its motion is not defined",
                          excerpt(given[child].name));
      }
      nodes[child].parent = n;
    }
    StillNode& node = nodes[n];
    node.place = local_place(given[n]);
    node.translation = node.place.shift;
    if (const auto& s = given[n].scale; s.size() == 3) node.scale = {s[0], s[1], s[2]};
    if (const auto& q = given[n].rotation; q.size() == 4)
      node.rotation = normalized(Quat{q[0], q[1], q[2], q[3]});
  }
  return nodes;
}

class ChannelReader {
 public:
  ChannelReader(const GltfFile& file, const std::vector<std::string>& names)
      : file_(file), names_(names) {}

  /// Returns false for a channel that moves nothing of ours.
  bool read(const tinygltf::Animation& animation, const tinygltf::AnimationChannel& channel,
            ListedAnimation& listed, std::map<Index, NodeCurves>& curves) {
    const std::string& path = channel.target_path;
    const bool is_pose = path == "translation" || path == "rotation" || path == "scale";
    if (channel.target_node < 0 || (!is_pose && path != "weights")) return false;
    const auto node = static_cast<Index>(channel.target_node);
    const std::string& name = file_.item(names_, node, "node");
    VectorCurve curve = read_curve(file_.item(animation.samplers, channel.sampler, "sampler"), name,
                                   is_pose ? (path == "rotation" ? 4 : 3) : 0);
    listed.times.add(curve.times);
    if (!is_pose) {
      note_morph(curve, node, listed);
      return true;
    }
    if (file_.model().nodes[node].matrix.size() == 16 && path != "translation") {
      file_.where().fail("the node {} has both a matrix and keys, which glTF forbids",
                         excerpt(name));
    }
    curve.shorten_if_constant();
    NodeCurves& own = curves[node];
    (path == "translation" ? own.translation
     : path == "rotation"  ? own.rotation
                           : own.scale) = std::move(curve);
    return true;
  }

 private:
  /// A `width` of 0 takes any.
  VectorCurve read_curve(const tinygltf::AnimationSampler& sampler, const std::string& name,
                         std::size_t width) {
    VectorCurve curve{times_of(sampler.input, name), read_accessor(file_, sampler.output).values};
    if (sampler.interpolation == "STEP") curve.blend = VectorCurve::Blend::step;
    if (sampler.interpolation == "CUBICSPLINE") curve.blend = VectorCurve::Blend::cubic;
    const std::size_t items =
        curve.times->size() * (curve.blend == VectorCurve::Blend::cubic ? 3 : 1);
    if (width == 0 ? curve.values.size() % items != 0 : curve.values.size() != items * width) {
      file_.where().fail("a curve of the node {} has {} times but {} numbers", excerpt(name),
                         curve.times->size(), curve.values.size());
    }
    check_key_values(curve.values, *curve.times, name, file_.where());
    if (width == 4) check_rotations(curve, name);
    return curve;
  }

  /// Any other length is put right, but zeros name no rotation.
  void check_rotations(const VectorCurve& curve, const std::string& name) const {
    const std::size_t stride = curve.values.size() / curve.times->size();
    for (std::size_t key = 0; key < curve.times->size(); ++key) {
      const auto numbers = std::span(curve.values).subspan(key * stride + (stride - 4) / 2, 4);
      if (std::ranges::count(numbers, 0.F) < 4) continue;
      file_.where().fail("the rotation of the node {} at {:.4g} s is all zeros", excerpt(name),
                         (*curve.times)[key]);
    }
  }

  KeyTimes times_of(int accessor, const std::string& name) {
    KeyTimes& known = times_[accessor];
    if (known) return known;
    const std::vector<float> read = read_accessor(file_, accessor).values;
    std::vector<double> times(read.begin(), read.end());
    check_key_times(times, name, file_.where());
    if (!latest_ || *latest_ != times)
      latest_ = std::make_shared<const std::vector<double>>(std::move(times));
    return known = latest_;
  }

  /// The mesh has been read at its own weights, so any key with others changes it.
  void note_morph(const VectorCurve& curve, Index node, ListedAnimation& listed) const {
    const tinygltf::Node& given = file_.model().nodes[node];
    if (given.mesh < 0) return;
    const std::vector<double>& usual =
        given.weights.empty() ? file_.item(file_.model().meshes, given.mesh, "mesh").weights
                              : given.weights;
    const bool is_cubic = curve.blend == VectorCurve::Blend::cubic;
    const std::size_t stride = curve.values.size() / curve.times->size();
    const std::size_t count = is_cubic ? stride / 3 : stride;
    for (std::size_t key = 0; key < curve.times->size() && !listed.morph; ++key) {
      for (std::size_t i = 0; i < count; ++i) {
        const double weight = curve.values[key * stride + (is_cubic ? count : 0) + i];
        if (std::abs(weight - (i < usual.size() ? usual[i] : 0)) > 1e-6)
          listed.morph.emplace(node, (*curve.times)[key]);
      }
    }
  }

  const GltfFile& file_;
  const std::vector<std::string>& names_;
  std::map<int, KeyTimes> times_;
  KeyTimes latest_;
};

void read_gltf_animations(const GltfFile& file, GltfMotion& motion, Rig& rig, Warnings& warnings) {
  ChannelReader reader(file, rig.node_names);
  bool leaves_some = false;
  for (std::size_t i = 0; i < file.model().animations.size(); ++i) {
    const tinygltf::Animation& animation = file.model().animations[i];
    const Value& json = item_of(file.json(), "animations", i);
    ListedAnimation listed{.name = animation.name,
                           .loop = member_of(member_of(json, "extras"), "loop") == Value(true)};
    std::map<Index, NodeCurves> curves;
    std::size_t taken = 0;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      taken += reader.read(animation, channel, listed, curves) ? 1 : 0;
    }
    leaves_some = leaves_some || taken < items_in(json, "channels").size();
    if (taken == 0) continue;
    for (const auto& entry : curves) listed.nodes.push_back(entry.first);
    rig.animations.push_back(std::move(listed));
    motion.animations.push_back(std::move(curves));
  }
  if (leaves_some)
    note_left_out(warnings, file.source().path, "the animation of all but the poses of nodes");
}

std::vector<ObjectRig> gltf_object_rigs(const GltfFile& file, const MeshFile& meshes) {
  std::vector<ObjectRig> objects;
  for (const Index placed : meshes.object_node) {
    const Index number = meshes.nodes[placed].number;
    ObjectRig& object = objects.emplace_back(ObjectRig{{number}});
    if (file.model().nodes[number].skin < 0) continue;
    const tinygltf::Skin& skin =
        file.item(file.model().skins, file.model().nodes[number].skin, "skin");
    const std::vector<Affine> binds = inverse_binds(file, skin);
    for (std::size_t j = 0; j < binds.size(); ++j) {
      (void)file.item(file.model().nodes, skin.joints[j], "joint");
      object.joints.push_back({static_cast<Index>(skin.joints[j]), binds[j]});
    }
  }
  return objects;
}

NodePlacer play_gltf(const std::shared_ptr<const GltfMotion>& motion,
                     std::span<const Index> animations) {
  struct Played {
    const VectorCurve *translation = nullptr, *rotation = nullptr, *scale = nullptr;
  };
  std::vector<Played> played(motion->nodes.size());
  for (const Index animation : animations) {
    for (const auto& [node, curves] : motion->animations[animation]) {
      if (curves.translation.times) played[node].translation = &curves.translation;
      if (curves.rotation.times) played[node].rotation = &curves.rotation;
      if (curves.scale.times) played[node].scale = &curves.scale;
    }
  }
  return [motion, played](double seconds, std::span<Affine> places) {
    for (const Index n : motion->order) {
      const StillNode& node = motion->nodes[n];
      const auto [translation, rotation, scale] = played[n];
      Affine place = node.place;
      if (rotation != nullptr || scale != nullptr) {
        place = to_affine(node.translation,
                          rotation != nullptr ? rotation->rotation_at(seconds) : node.rotation,
                          scale != nullptr ? scale->vector_at(seconds) : node.scale);
      }
      if (translation != nullptr) place.shift = translation->vector_at(seconds);
      places[n] = node.parent == no_index ? place : places[node.parent] * place;
    }
  };
}

}  // namespace

Rig read_gltf_rig(MeshSource source, Warnings& warnings) {
  if (!source.bytes.starts_with("glTF")) {
    source.bytes = decode_text(std::move(source.bytes));
    if (is_gltf_1(source.bytes)) {
      FileLine{source.path}.fail(
          "is glTF 1.0, whose animation cannot be read; export it as glTF 2.0");
    }
  }
  const GltfFile file(source);
  Rig rig{flatten_gltf(file, warnings)};
  rig.objects = gltf_object_rigs(file, rig.file);
  for (const tinygltf::Node& node : file.model().nodes) {
    rig.node_names.push_back(node.name.empty() ? fmt::format("nodes[{}]", rig.node_names.size())
                                               : node.name);
  }
  const auto motion = std::make_shared<GltfMotion>(GltfMotion{still_nodes(file)});
  std::vector<Index> parents;
  for (const StillNode& node : motion->nodes) parents.push_back(node.parent);
  motion->order = parents_first(parents, file.where());
  read_gltf_animations(file, *motion, rig, warnings);
  rig.play = [motion](std::span<const Index> animations) { return play_gltf(motion, animations); };
  return rig;
}

}  // namespace shatter
