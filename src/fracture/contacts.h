#pragma once

#include <deque>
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
  Facet facet = 0;                ///< Of `front`, likewise.

  /// Most contacts are the whole of one of the two, and are measured only when asked for.
  Index whole = no_index;
  const ContactArea* overlap = nullptr;  ///< For the rest.
};

/// The contacts among some pieces, sorted by their pair of pieces.
class Contacts {
 public:
  /// `patches` must be those of `pieces`, and both must outlive this.
  Contacts(std::span<const Piece* const> pieces, const Patches& patches);
  Contacts(const Contacts&) = delete;
  Contacts& operator=(const Contacts&) = delete;

  [[nodiscard]] std::size_t size() const { return sorted_.size(); }
  [[nodiscard]] const Contact& operator[](std::size_t i) const { return sorted_[i]; }

  /// Its vector points out of `front`.
  [[nodiscard]] ContactArea area_of(const Contact& contact) const;

 private:
  std::span<const Piece* const> pieces_;
  const Patches* patches_;
  std::vector<std::deque<ContactArea>> overlaps_;
  std::vector<Contact> sorted_;
};

}  // namespace shatter
