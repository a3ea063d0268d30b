#include "read/animation/fbx_node.h"

namespace shatter {
namespace {

/// By RotationOrder: the axes in the order in which they turn.
constexpr std::array<std::array<std::size_t, 3>, 6> rotation_orders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

// By InheritType. The first scales along the child's own axes, and the last not at all.
constexpr double inherits_as_matrix = 1;
constexpr double ignores_parent_scaling = 2;

Quat euler_turn(const Vec3& degrees, std::size_t order = 0) {
  Quat turn;
  for (const std::size_t axis : rotation_orders[order]) {
    Vec3 along;
    along[axis] = 1;
    if (degrees[axis] != 0) turn = rotation_about(along, radians(degrees[axis])) * turn;
  }
  return turn;
}

Vec3 vector_property(const FbxDocument& document, const FbxObject& model, std::string_view name,
                     double fallback = 0) {
  return {document.number(model, name, fallback, 0), document.number(model, name, fallback, 1),
          document.number(model, name, fallback, 2)};
}

Mat3 undoing(const Vec3& scale) {
  const auto undo = [](double factor) { return factor == 0 ? 0 : 1 / factor; };
  return diagonal_matrix({undo(scale.x), undo(scale.y), undo(scale.z)});
}

}  // namespace

FbxNode::FbxNode(const FbxDocument& document, const FbxObject& model)
    : still_{vector_property(document, model, fbx_channel_names[0]),
             vector_property(document, model, fbx_channel_names[1]),
             vector_property(document, model, fbx_channel_names[2], 1), Vec3{1, 0, 0}},
      rotation_offset_(vector_property(document, model, "RotationOffset")),
      rotation_pivot_(vector_property(document, model, "RotationPivot")),
      scaling_offset_(vector_property(document, model, "ScalingOffset")),
      scaling_pivot_(vector_property(document, model, "ScalingPivot")),
      inheritance_(document.number(model, "InheritType", 0)),
      geometry_(to_affine(vector_property(document, model, "GeometricTranslation"),
                          euler_turn(vector_property(document, model, "GeometricRotation")),
                          vector_property(document, model, "GeometricScaling", 1))) {
  if (document.number(model, "RotationActive", 0) == 0) return;
  before_ = euler_turn(vector_property(document, model, "PreRotation"));
  after_ = inverse(euler_turn(vector_property(document, model, "PostRotation")));
  const double order = document.number(model, "RotationOrder", 0);
  if (order > 0 && order < rotation_orders.size()) order_ = static_cast<std::size_t>(order);
}

Affine FbxNode::place(const FbxChannelValues& values, const Affine& parent,
                      const Vec3& parent_scaling) const {
  const auto& [translation, degrees, scaling, visibility] = values;
  const Mat3 turn = to_matrix(before_ * euler_turn(degrees, order_) * after_);
  const Vec3 scaled = scaling_offset_ + scaling_pivot_ - times_each(scaling, scaling_pivot_);
  const Vec3 shift =
      translation + rotation_offset_ + rotation_pivot_ + turn * (scaled - rotation_pivot_);

  Mat3 turned = parent.linear * turn;
  if (inheritance_ == ignores_parent_scaling) {
    turned = parent.linear * undoing(parent_scaling) * turn;
  } else if (inheritance_ != inherits_as_matrix) {
    const auto [x, y, z] = transposed(parent.linear).rows;
    const Vec3 sizes{length(x), length(y), length(z)};
    turned = parent.linear * undoing(sizes) * turn * diagonal_matrix(sizes);
  }
  return {turned * diagonal_matrix(visibility.x > 0 ? scaling : Vec3{}), parent.point(shift)};
}

}  // namespace shatter
