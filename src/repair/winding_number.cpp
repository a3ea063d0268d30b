#include "repair/winding_number.h"

namespace shatter {
namespace {

/// Adds up the solid angles of triangles. Half of each is the argument of a complex number (Van
/// Oosterom and Strackee), so multiplying those takes one arc tangent for all.
class SolidAngles {
 public:
  /// The corners are measured from the eye.
  void add(const Vec3& a, const Vec3& b, const Vec3& c) {
    const double la = length(a);
    const double lb = length(b);
    const double lc = length(c);
    const Vec2 factor{la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb,
                      dot(a, cross(b, c))};
    const Vec2 next{product_.x * factor.x - product_.y * factor.y,
                    product_.x * factor.y + product_.y * factor.x};
    const double scale = std::abs(next.x) + std::abs(next.y);
    if (factor.y == 0 || !(scale > 0)) return;
    if (factor.y > 0 && product_.y >= 0 && next.y < 0) ++turns_;
    if (factor.y < 0 && product_.y < 0 && next.y >= 0) --turns_;
    product_ = next / scale;
  }

  [[nodiscard]] double total() const {
    return 2 * (std::atan2(product_.y + 0.0, product_.x) + 2 * pi * turns_);
  }

 private:
  Vec2 product_{1, 0};
  int turns_ = 0;  ///< How often the product has passed the negative real axis.
};

}  // namespace

WindingNumber::WindingNumber(const SurfaceIndex& index)
    : index_(&index), dipoles_(index.bvh().nodes().size()) {
  // Children come after their parent.
  for (std::size_t n = dipoles_.size(); n-- > 0;) {
    const Bvh::Node& node = index.bvh().nodes()[n];
    Dipole& dipole = dipoles_[n];
    const auto add = [&](const Dipole& part) {
      dipole.centre += part.centre * part.area;
      dipole.area_vector += part.area_vector;
      dipole.area += part.area;
    };
    if (node.is_leaf()) {
      for (Index i = node.begin; i < node.end; ++i) {
        const auto [a, b, c] = index.surface().corners(index.bvh().items()[i]);
        const Vec3 area_vector = double_area_vector(a, b, c) / 2;
        add({(a + b + c) / 3, area_vector, length(area_vector)});
      }
    } else {
      add(dipoles_[n + 1]);
      add(dipoles_[node.second_child]);
    }
    dipole.centre = dipole.area > 0 ? dipole.centre / dipole.area : node.box.centre();
    const Vec3 reach = max_each(node.box.max - dipole.centre, dipole.centre - node.box.min);
    dipole.near_squared = 4 * length_squared(reach);
  }
}

double WindingNumber::at(const Vec3& point) const {
  if (dipoles_.empty()) return 0;
  const Bvh& bvh = index_->bvh();
  double angle = 0;
  SolidAngles near;
  std::array<Index, 128> stack;
  std::size_t depth = 0;
  stack[depth++] = 0;
  while (depth > 0) {
    const Index n = stack[--depth];
    const Vec3 offset = dipoles_[n].centre - point;
    const double squared = length_squared(offset);
    if (squared > dipoles_[n].near_squared) {
      angle += dot(offset, dipoles_[n].area_vector) / (squared * std::sqrt(squared));
      continue;
    }
    const Bvh::Node& node = bvh.nodes()[n];
    if (!node.is_leaf()) {
      stack[depth++] = node.second_child;
      stack[depth++] = n + 1;
      continue;
    }
    for (Index i = node.begin; i < node.end; ++i) {
      const auto [a, b, c] = index_->surface().corners(bvh.items()[i]);
      near.add(a - point, b - point, c - point);
    }
  }
  return (angle + near.total()) / (4 * pi);
}

}  // namespace shatter
