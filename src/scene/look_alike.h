#pragma once

#include <algorithm>
#include <cmath>

#include "scene/shard_mesh.h"

namespace shatter {

[[nodiscard]] inline bool within_rounding(float x, float y) {
  return std::abs(x - y) <= 5e-7F * (1 + std::abs(x));
}

/// Whether two vertices at one position differ by no more than rounding.
[[nodiscard]] inline bool look_alike(const ShardVertex& a, const ShardVertex& b) {
  constexpr auto close = within_rounding;
  return a.crack == b.crack && a.interior == b.interior && close(a.normal.x, b.normal.x) &&
         close(a.normal.y, b.normal.y) && close(a.normal.z, b.normal.z) && close(a.uv.x, b.uv.x) &&
         close(a.uv.y, b.uv.y) && close(a.color.r, b.color.r) && close(a.color.g, b.color.g) &&
         close(a.color.b, b.color.b) && close(a.color.a, b.color.a);
}

[[nodiscard]] inline bool look_alike(const VertexDetail& a, const VertexDetail& b) {
  constexpr auto close = within_rounding;
  const Vec3f& p = a.tangent.direction;
  const Vec3f& q = b.tangent.direction;
  return a.tangent.sign == b.tangent.sign && close(p.x, q.x) && close(p.y, q.y) &&
         close(p.z, q.z) && std::ranges::equal(a.more_uvs, b.more_uvs, [](Vec2f s, Vec2f t) {
           return close(s.x, t.x) && close(s.y, t.y);
         });
}

}  // namespace shatter
