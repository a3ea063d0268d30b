#include "read/animation/rig_pieces.h"

#include <algorithm>
#include <map>

namespace shatter {
namespace {

bool operator==(const Carrier& a, const Carrier& b) {
  return a.node == b.node && a.bind.linear.rows == b.bind.linear.rows &&
         a.bind.shift == b.bind.shift;
}

/// Calls `visit(joint, weight)` for each joint of a vertex, with weights that add up to 1. A vertex
/// with none has `rig.joints.size()`.
template <typename Visit>
void for_each_joint(const Mesh& mesh, const ObjectRig& rig, Index position, Visit visit) {
  const SkinWeights skin = mesh.skin.empty() ? SkinWeights{} : mesh.skin[position];
  const auto weight = [&](std::size_t k) {
    return skin.joints[k] < rig.joints.size() && skin.weights[k] > 0 ? double{skin.weights[k]} : 0;
  };
  const double total = weight(0) + weight(1) + weight(2) + weight(3);
  if (total == 0) visit(count_of(rig.joints), 1.0);
  for (std::size_t k = 0; k < 4; ++k) {
    if (weight(k) > 0) visit(Index{skin.joints[k]}, weight(k) / total);
  }
}

class PieceCollector {
 public:
  explicit PieceCollector(const Rig& rig) : rig_(rig), mesh_(rig.file.mesh) {}

  void add_object(Index object, std::span<const Index> triangles) {
    const ObjectRig& own = rig_.objects[object];
    if (own.joints.empty()) {
      pieces_.push_back({mesh_.objects[object], own.carrier, {triangles.begin(), triangles.end()}});
      return;
    }
    std::map<Index, std::vector<Index>> by_joint;
    for (const Index triangle : triangles) {
      std::pair<double, Index> heaviest;
      for_each_joint(mesh_, own, mesh_.surface.triangles[triangle][0],
                     [&](Index joint, double weight) {
                       if (weight > heaviest.first) heaviest = {weight, joint};
                     });
      by_joint[heaviest.second].push_back(triangle);
    }
    for (const auto& [joint, faces] : by_joint) add_faces(own, joint, faces);
  }

  std::vector<AnimatedPiece> take() { return std::move(pieces_); }

 private:
  static const Carrier& carrier_of(const ObjectRig& own, Index joint) {
    return joint < own.joints.size() ? own.joints[joint] : own.carrier;
  }

  /// Several meshes may hang on one joint, and are then one piece.
  AnimatedPiece& piece_for(const Carrier& carrier) {
    const auto [first, end] = of_joint_.equal_range(carrier.node);
    for (auto known = first; known != end; ++known) {
      if (pieces_[known->second].carrier == carrier) return pieces_[known->second];
    }
    of_joint_.emplace(carrier.node, pieces_.size());
    return pieces_.emplace_back(AnimatedPiece{rig_.node_names[carrier.node], carrier});
  }

  void add_faces(const ObjectRig& own, Index joint, std::span<const Index> faces) {
    AnimatedPiece& piece = piece_for(carrier_of(own, joint));
    piece.triangles.insert(piece.triangles.end(), faces.begin(), faces.end());
    std::map<Index, std::map<Index, double>> pulls;  // By joint, then by position.
    for (const Index triangle : faces) {
      for (const Index position : mesh_.surface.triangles[triangle]) {
        for_each_joint(mesh_, own, position, [&](Index other, double weight) {
          if (other != joint) pulls[other][position] = weight;
        });
      }
    }
    for (const auto& [other, weights] : pulls) {
      const Carrier& carrier = carrier_of(own, other);
      SharedPoints& shared =
          piece.shared.emplace_back(SharedPoints{carrier, rig_.node_names[carrier.node]});
      for (const auto& [position, weight] : weights) {
        shared.points.emplace_back(mesh_.surface.positions[position], weight);
      }
    }
  }

  const Rig& rig_;
  const Mesh& mesh_;
  std::vector<AnimatedPiece> pieces_;
  std::multimap<Index, std::size_t> of_joint_;
};

}  // namespace

std::vector<AnimatedPiece> pieces_of(const Rig& rig) {
  const Mesh& mesh = rig.file.mesh;
  std::vector<std::vector<Index>> triangles_of(mesh.objects.size());
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t)
    triangles_of[mesh.object(t)].push_back(t);
  PieceCollector collector(rig);
  for (Index object = 0; object < triangles_of.size(); ++object) {
    if (!triangles_of[object].empty()) collector.add_object(object, triangles_of[object]);
  }
  return collector.take();
}

}  // namespace shatter
