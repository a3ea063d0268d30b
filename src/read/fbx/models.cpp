#include "read/fbx/models.h"

#include <algorithm>

#include "read/affine_columns.h"
#include "read/animation/fbx_node.h"

namespace shatter {
namespace {

/// A channel passes through its shapes in turn, and reaches each at its own percentage.
void add_channel_weights(const FbxDocument& document, const FbxObject& channel,
                         std::map<std::string, double>& weights) {
  const std::vector<FbxLink> shapes = document.links_to(channel.id, "Geometry");
  const double percent = channel.record->child("DeformPercent")
                             .number(0, document.number(channel, "DeformPercent", 0));
  std::vector<double> stops{100};
  if (shapes.size() > 1) stops = fbx_array(channel.record->child("FullWeights"), document.where());
  if (stops.size() != shapes.size()) return;
  std::size_t next = 0;
  while (next + 1 < stops.size() && stops[next] < percent) ++next;
  const double from = next == 0 ? 0 : stops[next - 1];
  if (stops.empty() || !(stops[next] > from)) return;
  const double share = (percent - from) / (stops[next] - from);
  // assimp names it after the shape, the channel or both, by its version and the mesh's materials.
  const auto weigh = [&](const FbxObject& shape, double weight) {
    weights[shape.name] = weights[channel.name + "." + shape.name] = weight;
    if (shapes.size() == 1) weights.try_emplace(channel.name, weight);
  };
  weigh(*shapes[next].object, share);
  if (next > 0) weigh(*shapes[next - 1].object, 1 - share);
}

}  // namespace

std::vector<FbxModel> match_fbx_models(const FbxDocument& document,
                                       const std::vector<NamedPlace>& nodes) {
  // Names need not differ, so those that share a parent and a name are taken in order.
  std::multimap<std::pair<std::int64_t, std::string_view>, FbxModel> unmatched;
  const auto offer_children = [&](const FbxObject* parent) {
    const std::int64_t id = parent != nullptr ? parent->id : 0;
    bool is_lower_level = false;
    for (const FbxLink& child : document.links_to(id, "Model")) {
      unmatched.insert({{id, child.object->name}, {child.object, is_lower_level}});
      is_lower_level = parent != nullptr && parent->subkind() == "LodGroup";
    }
  };
  offer_children(nullptr);

  std::vector<FbxModel> models(nodes.size());
  std::vector<std::int64_t> nearest(nodes.size());  // The model at or above each node.
  for (std::size_t n = 0; n < nodes.size(); ++n) {
    const Index parent = nodes[n].parent;
    if (parent == no_index) continue;
    nearest[n] = nearest[parent];
    models[n].is_hidden = models[parent].is_hidden;
    const std::pair<std::int64_t, std::string_view> key{nearest[n], nodes[n].name};
    const auto found = unmatched.lower_bound(key);
    if (found == unmatched.end() || found->first != key) continue;
    const FbxObject& object = *found->second.object;
    models[n] = {&object, models[n].is_hidden || found->second.is_hidden ||
                              document.number(object, "Visibility", 1) == 0 ||
                              document.number(object, "Show", 1) == 0};
    nearest[n] = object.id;
    unmatched.erase(found);
    offer_children(&object);
  }
  return models;
}

std::map<std::string, double> shape_weights(const FbxDocument& document, const FbxObject& model) {
  std::map<std::string, double> weights;
  for (const FbxLink& geometry : document.links_to(model.id, "Geometry")) {
    for (const FbxLink& deformer : document.links_to(geometry.object->id, "Deformer")) {
      for (const FbxLink& channel : document.links_to(deformer.object->id, "Deformer")) {
        if (channel.object->subkind() != "BlendShapeChannel") continue;
        add_channel_weights(document, *channel.object, weights);
      }
    }
  }
  return weights;
}

std::map<std::string, Affine> joint_places(const FbxDocument& document, const FbxObject& model,
                                           const std::map<const FbxObject*, Affine>& places) {
  std::map<std::string, Affine> joints;
  const Affine geometry_place = FbxNode(document, model).geometry_place();
  for (const FbxLink& geometry : document.links_to(model.id, "Geometry")) {
    for (const FbxLink& skin : document.links_to(geometry.object->id, "Deformer")) {
      for (const FbxLink& cluster : document.links_to(skin.object->id, "Deformer")) {
        const std::vector<FbxLink> bones = document.links_to(cluster.object->id, "Model");
        if (bones.empty() || !places.contains(bones[0].object)) continue;
        const std::vector<double> to_joint =
            fbx_array(cluster.object->record->child("Transform"), document.where());
        if (to_joint.size() != 16) continue;
        joints[bones[0].object->name] =
            places.at(bones[0].object) * affine_from_columns(to_joint.data()) * geometry_place;
      }
    }
  }
  return joints;
}

}  // namespace shatter
