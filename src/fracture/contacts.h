#pragma once

#include <span>

#include "cut/patches.h"
#include "geometry/rotation.h"

namespace shatter {

/// An area, with what is needed to find how it is spread about its centre.
struct ContactArea : AreaSum {
  Mat3 second_moment;  ///< The integral of p p^T, about the origin.

  void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c);
  void add_polygon(const ConvexPolygon& polygon);
  void add(const ContactArea& other) {
    AreaSum::add(other);
    second_moment = second_moment + other.second_moment;
  }

  /// The same, as the other side has it.
  [[nodiscard]] ContactArea reversed() const { return {{area, moment, -vector}, second_moment}; }

  /// As Bond::spread.
  [[nodiscard]] Mat3 spread() const { return second_moment - outer_product(moment, moment / area); }
};

/// Where two patches of different pieces touch.
struct Contact {
  Index front = 0, back = 0;      ///< In Patches::items; the piece of `front` is the lower.
  std::array<Index, 2> pieces{};  ///< Of those two, which saves looking them up.
  ContactArea sum;                ///< Its vector points out of `front`.
};

/// Sorted by their pair of pieces. `patches` must be those of `pieces`.
[[nodiscard]] std::vector<Contact> find_contacts(std::span<const Piece* const> pieces,
                                                 const Patches& patches);

}  // namespace shatter
