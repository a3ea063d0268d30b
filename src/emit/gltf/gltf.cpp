#include "emit/gltf/gltf.h"

#include <algorithm>

#include "base/fail.h"
#include "emit/gltf/gltf_mesh.h"
#include "emit/gltf/joint_keys.h"
#include "emit/shard_name.h"
#include "encode/shard_shape.h"

namespace shatter {
namespace {

tinygltf::Node shard_node(Index shard, Index shard_count, const Vec3f& pivot) {
  tinygltf::Node node;
  node.name = shard_name(shard, shard_count);
  node.translation = {pivot.x, pivot.y, pivot.z};
  return node;
}

tinygltf::Node mesh_node(GltfDocument& document, const GltfSource& source, GltfMeshPlan plan) {
  plan.end_shard = count_of(source.meshes.shards);
  tinygltf::Node node;
  node.name = source.name;
  node.mesh = add_mesh(document, source.meshes, plan, source.name);
  return node;
}

/// MSFT_screencoverage has, for each level, the share of the screen's area down to which it is
/// drawn: that at which the next one strays by a thousandth of the screen's height.
void add_lods(GltfDocument& document, const GltfSource& source, const GltfMeshPlan& plan,
              int main_node) {
  using tinygltf::Value;
  const double size = rest_bounds(source.meshes).size();
  Value::Array ids;
  Value::Array coverages;
  for (const DetailLevel& level : source.lods) {
    const std::string name = fmt::format("{}_LOD{}", source.name, ids.size() + 1);
    ids.emplace_back(document.add_node(mesh_node(document, {name, level.meshes}, plan), false));
    const double height = size / std::max(1000 * level.max_deviation, size);
    coverages.emplace_back(height * height);
  }
  coverages.emplace_back(0.0);
  tinygltf::Node& node = document.model().nodes[main_node];
  node.extensions["MSFT_lod"] = Value(Value::Object{{"ids", Value(ids)}});
  node.extras = Value(Value::Object{{"MSFT_screencoverage", Value(coverages)}});
  document.model().extensionsUsed.emplace_back("MSFT_lod");
}

/// Adds a root, and under it a joint at each shard's pivot.
tinygltf::Skin add_joints(GltfDocument& document, const Tracks& tracks) {
  tinygltf::Skin skin;
  std::vector<std::array<float, 16>> inverse_binds;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    const Vec3f pivot = to_float(tracks.pose(0, shard).position);
    skin.joints.push_back(document.add_node(shard_node(shard, tracks.shard_count, pivot), false));
    inverse_binds.push_back({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -pivot.x, -pivot.y, -pivot.z, 1});
  }
  tinygltf::Node root;
  root.name = skin.name = "shards";
  root.children = skin.joints;
  skin.skeleton = document.add_node(std::move(root), true);
  skin.inverseBindMatrices =
      document.add_accessor(inverse_binds, GltfUse::other, TINYGLTF_TYPE_MAT4);
  return skin;
}

/// Collects the channels of one animation.
class ChannelWriter {
 public:
  ChannelWriter(GltfDocument& document, int fps, const ClipRange& clip)
      : document_(document), fps_(fps) {
    animation_.name = clip.name;
    if (clip.loop)
      animation_.extras = tinygltf::Value(tinygltf::Value::Object{{"loop", tinygltf::Value(true)}});
  }

  /// `value_at` is called with each of `frames` in order.
  template <typename ValueAt>
  void add(int node, const char* path, int type, const std::vector<int>& frames, ValueAt value_at) {
    std::vector<decltype(value_at(0))> values;
    values.reserve(frames.size());
    for (const int frame : frames) values.push_back(value_at(frame));
    tinygltf::AnimationSampler sampler;
    sampler.input = times(frames);
    sampler.output = document_.add_accessor(values, GltfUse::other, type);
    tinygltf::AnimationChannel channel;
    channel.sampler = add_to(animation_.samplers, std::move(sampler));
    channel.target_node = node;
    channel.target_path = path;
    animation_.channels.push_back(std::move(channel));
  }

  void finish() { document_.model().animations.push_back(std::move(animation_)); }

 private:
  int times(const std::vector<int>& frames) {
    const auto [entry, is_new] = times_.try_emplace(frames);
    if (!is_new) return entry->second;
    std::vector<float> seconds(frames.size());
    std::ranges::transform(frames, seconds.begin(),
                           [&](int frame) { return static_cast<float>(frame / fps_); });
    entry->second = document_.add_accessor(seconds, GltfUse::other, TINYGLTF_TYPE_SCALAR);
    document_.model().accessors.back().minValues = {seconds.front()};
    document_.model().accessors.back().maxValues = {seconds.back()};
    return entry->second;
  }

  GltfDocument& document_;
  double fps_;
  tinygltf::Animation animation_;
  std::map<std::vector<int>, int> times_;
};

/// Which channels of a joint ever leave its rest pose.
struct JointUse {
  bool translation = false, rotation = false, scale = false;
};

std::vector<JointUse> joint_uses(const Tracks& tracks) {
  std::vector<JointUse> uses(tracks.shard_count);
  for (int frame = 0; frame < tracks.frame_count; ++frame) {
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      const Pose& pose = tracks.pose(frame, shard);
      uses[shard].translation |= pose.position != tracks.pose(0, shard).position;
      uses[shard].rotation |= pose.rotation != Quat{};
      uses[shard].scale |= tracks.scale(frame, shard) != 1;
    }
  }
  return uses;
}

/// `tracks` are the clip's alone. A channel that is in `uses` gets a key even if it stands still,
/// or a player would leave it as the clip before did.
void add_animation(GltfDocument& document, const Tracks& tracks, const ClipRange& clip,
                   const std::vector<int>& joints, std::vector<JointKeys> keys,
                   std::span<const JointUse> uses) {
  // A clip lasts as long as its longest channel, so one of them repeats its last key at the end.
  const int held_from = keys[0].translation.back();
  if (held_from < tracks.frame_count - 1) keys[0].translation.push_back(tracks.frame_count - 1);

  ChannelWriter channels(document, tracks.fps, clip);
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    const auto translation = [&](int frame) {
      return to_float(tracks.pose(shard == 0 ? std::min(frame, held_from) : frame, shard).position);
    };
    Quat previous;
    const auto rotation = [&](int frame) {
      const Quat q = normalized(tracks.pose(frame, shard).rotation);
      previous = dot(previous, q) < 0 ? -q : q;
      return std::array{static_cast<float>(previous.x), static_cast<float>(previous.y),
                        static_cast<float>(previous.z), static_cast<float>(previous.w)};
    };
    const auto scale = [&](int frame) {
      const float size = tracks.scales[tracks.slot(frame, shard)];
      return Vec3f{size, size, size};
    };
    const JointKeys& own = keys[shard];
    if (own.translation.size() > 1 || shard == 0 || uses[shard].translation) {
      channels.add(joints[shard], "translation", TINYGLTF_TYPE_VEC3, own.translation, translation);
    }
    if (own.rotation.size() > 1 || uses[shard].rotation) {
      channels.add(joints[shard], "rotation", TINYGLTF_TYPE_VEC4, own.rotation, rotation);
    }
    if (own.scale.size() > 1 || uses[shard].scale) {
      channels.add(joints[shard], "scale", TINYGLTF_TYPE_VEC3, own.scale, scale);
    }
  }
  channels.finish();
}

std::vector<double> shard_radii(const ShardMeshes& meshes, const Tracks& tracks) {
  std::vector<double> radii(tracks.shard_count);
  std::ranges::transform(shard_shapes(meshes, tracks), radii.begin(), &ShardShape::radius);
  return radii;
}

}  // namespace

std::string merged_glb(const GltfSource& source, bool cracks, Warnings& warnings) {
  GltfDocument document(source, warnings);
  const GltfMeshPlan plan{.lookup = true, .cracks = cracks};
  const int main_node = document.add_node(mesh_node(document, source, plan), true);
  if (!source.lods.empty()) add_lods(document, source, plan, main_node);
  return document.to_glb();
}

std::string static_glb(const GltfSource& source, Warnings& warnings) {
  GltfDocument document(source, warnings);
  document.add_node(mesh_node(document, source, {}), true);
  return document.to_glb();
}

std::string skinned_glb(const GltfSource& source, const Tracks& tracks, double tolerance,
                        Warnings& warnings) {
  constexpr Index most_joints = 65'536;
  constexpr double share_for_keys = 0.9;  // The rest is for the player's single precision.
  if (tracks.shard_count > most_joints) {
    fail(ErrorKind::request, "a skinned GLB holds at most {} shards, and this bake has {}",
         most_joints, tracks.shard_count);
  }
  for (std::size_t bond = 0; bond < tracks.yield_frames.size(); ++bond) {
    const int tears = tracks.break_frames[bond];
    if (tracks.yield_frames[bond] >= tears || tears >= tracks.frame_count) continue;
    warnings.emplace_back(
        "a skin cannot let go of a joint, so in the skinned GLB a bond that later tears or shrinks "
        "away opens as it bends; the shader keeps it closed");
    break;
  }
  GltfDocument document(source, warnings);
  const tinygltf::Skin skin = add_joints(document, tracks);
  tinygltf::Node node = mesh_node(document, source, {.joints = true});
  node.skin = add_to(document.model().skins, skin);
  document.add_node(std::move(node), true);
  const std::vector<double> radii = shard_radii(source.meshes, tracks);
  const std::vector<JointUse> uses =
      tracks.clips.empty() ? std::vector<JointUse>(tracks.shard_count) : joint_uses(tracks);
  const auto add_clip = [&](const Tracks& frames, const ClipRange& clip) {
    add_animation(document, frames, clip, skin.joints,
                  joint_keys(frames, radii, share_for_keys * tolerance), uses);
  };
  if (tracks.clips.empty()) add_clip(tracks, clips_of(tracks).front());
  for (const ClipRange& clip : tracks.clips) add_clip(frames_of(tracks, clip), clip);
  return document.to_glb();
}

std::string shards_glb(const GltfSource& source, std::span<const Shard> shards,
                       Warnings& warnings) {
  GltfDocument document(source, warnings);
  tinygltf::Node root;
  root.name = source.name;
  for (Index shard = 0; shard < shards.size(); ++shard) {
    const Vec3f pivot = to_float(shards[shard].mass.centre);
    tinygltf::Node node = shard_node(shard, count_of(shards), pivot);
    node.mesh = add_mesh(document, source.meshes, {shard, shard + 1, pivot}, node.name);
    node.extras = tinygltf::Value(
        tinygltf::Value::Object{{"volume", tinygltf::Value(shards[shard].mass.volume)}});
    root.children.push_back(document.add_node(std::move(node), false));
  }
  document.add_node(std::move(root), true);
  return document.to_glb();
}

}  // namespace shatter
