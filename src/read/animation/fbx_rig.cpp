#include <algorithm>
#include <map>

#include "base/left_out.h"
#include "base/parallel.h"
#include "read/affine_columns.h"
#include "read/animation/fbx_curve.h"
#include "read/animation/fbx_node.h"
#include "read/animation/rig.h"

namespace shatter {
namespace {

/// The keys of one number of one node.
struct FbxTrack {
  Index node = 0;
  std::size_t channel = 0, axis = 0;
  const FbxRecord* record = nullptr;  ///< Only while the file is read.
  FbxCurve curve;
};

struct FbxMotion {
  std::vector<FbxNode> nodes;  ///< Depth first.
  std::vector<Index> parents;
  std::vector<std::vector<FbxTrack>> takes;
};

NodePlacer play_fbx(const std::shared_ptr<const FbxMotion>& motion, std::vector<Index> takes) {
  return [motion, takes = std::move(takes)](double seconds, std::span<Affine> places) {
    std::vector<FbxChannelValues> values;
    values.reserve(motion->nodes.size());
    for (const FbxNode& node : motion->nodes) values.push_back(node.still_values());
    for (const Index take : takes) {
      for (const FbxTrack& track : motion->takes[take]) {
        values[track.node][track.channel][track.axis] = track.curve.at(seconds);
      }
    }
    constexpr auto scaling = static_cast<std::size_t>(FbxChannel::scaling);
    for (std::size_t n = 0; n < values.size(); ++n) {
      const Index up = motion->parents[n];
      places[n] = up == no_index
                      ? motion->nodes[n].place(values[n], {}, {1, 1, 1})
                      : motion->nodes[n].place(values[n], places[up], values[up][scaling]);
    }
  };
}

/// assimp joins all keys by straight lines, so curves and nodes are read from the document. That is
/// not needed after read_takes().
class FbxRigReader {
 public:
  FbxRigReader(const FbxDocument& document, Rig& rig)
      : document_(document), where_(document.where()), rig_(rig) {
    read_nodes();
    for (Index node = 0; node < models_.size(); ++node) read_node_links(node);
  }

  void read_takes(Warnings& warnings) {
    for (const FbxObject& stack : document_.objects()) {
      if (stack.kind() == "AnimationStack") read_take(stack, warnings);
    }
  }

  /// Finds the node and the joints of each object that assimp has read.
  void bind_objects() {
    MeshFile& file = rig_.file;
    std::vector<bool> comes_and_goes(models_.size());
    for (const std::vector<FbxTrack>& take : motion_->takes) {
      for (const FbxTrack& track : take) {
        if (track.channel == static_cast<std::size_t>(FbxChannel::visibility))
          comes_and_goes[track.node] = true;
      }
    }
    const std::vector<Index> own_nodes = nodes_for(file.nodes);
    for (std::size_t i = 0; i < file.object_node.size(); ++i) {
      const Index node = own_nodes[file.object_node[i]];
      if (node == no_index)
        where_.fail("the node of {} cannot be found", excerpt(file.mesh.objects[i]));
      ObjectRig& object =
          rig_.objects.emplace_back(ObjectRig{{node, motion_->nodes[node].geometry_place()}});
      for (const std::string& name : file.object_joints[i]) {
        const auto joint = joints_[node].find(name);
        if (joint == joints_[node].end())
          where_.fail("the joint {} is not in the scene", excerpt(name));
        object.joints.push_back(joint->second);
      }
      if (comes_and_goes[node] && !file.object_is_hidden.empty()) file.object_is_hidden[i] = false;
    }
    rig_.play = [motion = motion_](std::span<const Index> takes) {
      return play_fbx(motion, {takes.begin(), takes.end()});
    };
  }

 private:
  void read_nodes() {
    std::vector<std::pair<const FbxObject*, Index>> waiting;
    const auto add_children = [&](std::int64_t id, Index index) {
      const std::vector<FbxLink> links = document_.links_to(id, "Model");
      for (std::size_t i = links.size(); i-- > 0;) {
        if (links[i].property.empty()) waiting.emplace_back(links[i].object, index);
      }
    };
    add_children(0, no_index);
    while (!waiting.empty()) {
      const auto [model, parent] = waiting.back();
      waiting.pop_back();
      if (!index_of_.emplace(model, count_of(models_)).second) {
        where_.fail("the node {} has two parents, so its motion is not defined",
                    excerpt(model->name));
      }
      add_children(model->id, count_of(models_));
      models_.push_back(model);
      motion_->nodes.emplace_back(document_, *model);
      motion_->parents.push_back(parent);
      rig_.node_names.push_back(model->name);
    }
  }

  /// assimp lists the same nodes in the same order, with a root and with helpers for their pivots.
  /// Names would not do, since they may repeat.
  [[nodiscard]] std::vector<Index> nodes_for(std::span<const NamedPlace> theirs) const {
    std::vector<Index> nodes(theirs.size(), no_index);
    Index next = 0;
    for (std::size_t n = 1; n < theirs.size() && next < models_.size(); ++n) {
      if (theirs[n].name.find("_$AssimpFbx$_") == std::string::npos) nodes[n] = next++;
    }
    return nodes;
  }

  /// Notes the node's joints, and the groups of curves that drive it or its blend shapes.
  void read_node_links(Index node) {
    joints_.emplace_back();
    for (const FbxLink& curves : document_.links_to(models_[node]->id, "AnimationCurveNode")) {
      const auto* channel = std::ranges::find(fbx_channel_names, curves.property);
      if (channel == fbx_channel_names.end()) continue;
      driven_[curves.object].push_back(
          {node, static_cast<std::size_t>(channel - fbx_channel_names.begin())});
    }
    for (const FbxLink& mesh : document_.links_to(models_[node]->id, "Geometry")) {
      for (const FbxLink& deformer : document_.links_to(mesh.object->id, "Deformer")) {
        for (const FbxLink& part : document_.links_to(deformer.object->id, "Deformer")) {
          add_joint(node, *part.object);
          for (const FbxLink& curves : document_.links_to(part.object->id, "AnimationCurveNode")) {
            morphed_[curves.object] = node;
          }
        }
      }
    }
  }

  /// A cluster's Transform leads from the mesh's node to the joint.
  void add_joint(Index node, const FbxObject& cluster) {
    const std::vector<FbxLink> bones = document_.links_to(cluster.id, "Model");
    const std::vector<double> matrix = fbx_array(cluster.record->child("Transform"), where_);
    if (bones.empty() || matrix.size() != 16 || !index_of_.contains(bones[0].object)) return;
    joints_[node].emplace(
        bones[0].object->name,
        Carrier{index_of_.at(bones[0].object),
                affine_from_columns(matrix.data()) * motion_->nodes[node].geometry_place()});
  }

  void list_tracks(const FbxObject& curves, std::vector<FbxTrack>& tracks) const {
    const auto driven = driven_.find(&curves);
    if (driven == driven_.end()) return;
    for (const FbxLink& curve : document_.links_to(curves.id, "AnimationCurve")) {
      for (const auto& [node, channel] : driven->second) {
        const std::size_t axis = curve.property == "d|Y" ? 1 : (curve.property == "d|Z" ? 2 : 0);
        tracks.push_back({node, channel, axis, curve.object->record});
      }
    }
  }

  void note_morph(const FbxObject& curves, ListedAnimation& listed) const {
    const auto morphed = morphed_.find(&curves);
    if (morphed == morphed_.end()) return;
    for (const FbxLink& link : document_.links_to(curves.id, "AnimationCurve")) {
      const FbxCurve curve(*link.object->record, nullptr, rig_.node_names[morphed->second], where_);
      const std::optional<double> change = curve.first_change();
      if (!change) continue;
      listed.times.add(curve.times());
      if (!listed.morph) listed.morph.emplace(morphed->second, *change);
    }
  }

  void read_curves(std::vector<FbxTrack>& tracks) const {
    parallel_blocks(tracks.size(), 512, [&](std::size_t begin, std::size_t end) {
      const auto stored_times = [&](std::size_t i) {
        return tracks[i].record->child("KeyTime").text();
      };
      for (std::size_t i = begin; i < end; ++i) {
        const bool repeats = i > begin && stored_times(i) == stored_times(i - 1);
        tracks[i].curve =
            FbxCurve(*tracks[i].record, repeats ? tracks[i - 1].curve.times() : nullptr,
                     rig_.node_names[tracks[i].node], where_);
      }
    });
    std::erase_if(tracks, [](const FbxTrack& track) { return !track.curve.times(); });
  }

  void read_take(const FbxObject& stack, Warnings& warnings) {
    ListedAnimation listed{.name = stack.name};
    std::vector<FbxTrack> tracks;
    for (const FbxLink& layer : document_.links_to(stack.id, "AnimationLayer")) {
      std::vector<FbxTrack> own;
      for (const FbxLink& curves : document_.links_to(layer.object->id, "AnimationCurveNode")) {
        list_tracks(*curves.object, own);
        note_morph(*curves.object, listed);
      }
      if (tracks.empty()) {
        tracks = std::move(own);
      } else if (!own.empty()) {
        note_left_out(warnings, where_.path,
                      fmt::format("the animation layer {} (bake the layers into one)",
                                  excerpt(layer.object->name)));
      }
    }
    read_curves(tracks);
    for (const FbxTrack& track : tracks) {
      listed.times.add(track.curve.times());
      listed.nodes.push_back(track.node);
    }
    if (listed.times.curves.empty()) return;
    std::ranges::sort(listed.nodes);
    listed.nodes.erase(std::unique(listed.nodes.begin(), listed.nodes.end()), listed.nodes.end());

    // A take may be a part of longer curves.
    const double start = document_.number(stack, "LocalStart", 0) / fbx_ticks_in_a_second;
    const double stop = document_.number(stack, "LocalStop", 0) / fbx_ticks_in_a_second;
    if (start < stop && start < listed.times.end && stop > listed.times.start) {
      listed.times.start = std::max(listed.times.start, start);
      listed.times.end = std::min(listed.times.end, stop);
    }
    rig_.animations.push_back(std::move(listed));
    motion_->takes.push_back(std::move(tracks));
  }

  const FbxDocument& document_;
  FileLine where_;
  Rig& rig_;
  std::shared_ptr<FbxMotion> motion_ = std::make_shared<FbxMotion>();
  std::vector<const FbxObject*> models_;
  std::map<const FbxObject*, Index> index_of_, morphed_;
  std::map<const FbxObject*, std::vector<std::pair<Index, std::size_t>>>
      driven_;                                          ///< Node and channel.
  std::vector<std::map<std::string, Carrier>> joints_;  ///< Per node.
};

/// Renames each take's record, so that assimp spends nothing on curves that are read already.
void hide_takes(const FbxDocument& document, std::string& bytes) {
  for (const FbxRecord& object : document.root().child("Objects").children) {
    if (object.name == "AnimationStack")
      bytes[static_cast<std::size_t>(object.name.data() - bytes.data())] = 'X';
  }
}

}  // namespace

Rig read_fbx_rig(MeshSource source, Warnings& warnings) {
  if (!source.bytes.starts_with("Kaydara")) source.bytes = decode_text(std::move(source.bytes));
  Rig rig;
  auto document = std::make_unique<FbxDocument>(source.bytes, source.path);
  FbxRigReader reader(*document, rig);
  reader.read_takes(warnings);
  hide_takes(*document, source.bytes);
  document.reset();
  rig.file = parse_fbx(std::move(source), warnings);
  reader.bind_objects();
  if (!rig.file.nodes.empty()) rig.to_metres = rig.file.nodes.front().place;
  return rig;
}

}  // namespace shatter
