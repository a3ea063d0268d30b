#pragma once

#include "geometry/affine.h"

namespace shatter {

/// From a 4 by 4 matrix, column by column.
template <typename Number>
[[nodiscard]] Affine affine_from_columns(const Number* m) {
  return {{{Vec3{m[0], m[4], m[8]}, Vec3{m[1], m[5], m[9]}, Vec3{m[2], m[6], m[10]}}},
          {m[12], m[13], m[14]}};
}

}  // namespace shatter
