#pragma once

#include <array>

#include "geometry/affine.h"
#include "read/fbx/document.h"

namespace shatter {

/// The properties of a node that place it and can have curves.
enum class FbxChannel : std::uint8_t { translation, rotation, scaling, visibility };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 4> fbx_channel_names{
    "Lcl Translation", "Lcl Rotation", "Lcl Scaling", "Visibility"};

/// Per channel. Rotations are in degrees, and visibility has only an x.
using FbxChannelValues = std::array<Vec3, 4>;

/// How an FBX node turns the values of its channels into its place: with pivots, offsets, an order
/// of rotation, turns before and after it, and one of three ways to inherit its parent's scale.
class FbxNode {
 public:
  FbxNode(const FbxDocument& document, const FbxObject& model);

  [[nodiscard]] const FbxChannelValues& still_values() const { return still_; }

  /// From its mesh to its own space. Children do not inherit this.
  [[nodiscard]] const Affine& geometry_place() const { return geometry_; }

  /// `parent_scaling` is the parent's own. A node that is not visible has no size.
  [[nodiscard]] Affine place(const FbxChannelValues& values, const Affine& parent,
                             const Vec3& parent_scaling) const;

 private:
  FbxChannelValues still_;
  Vec3 rotation_offset_, rotation_pivot_, scaling_offset_, scaling_pivot_;
  Quat before_, after_;
  std::size_t order_ = 0;
  double inheritance_ = 0;
  Affine geometry_;
};

}  // namespace shatter
