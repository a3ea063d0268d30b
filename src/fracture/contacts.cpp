#include "fracture/contacts.h"

#include <algorithm>

#include "base/groups.h"
#include "base/parallel.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// An overlap smaller than this share of both patches is rounding along a shared border.
constexpr double least_overlap = 1e-5;

class ContactFinder {
 public:
  ContactFinder(std::span<const Piece* const> pieces, const Patches& patches,
                std::vector<Contact>& contacts, std::deque<ContactArea>& overlaps)
      : pieces_(pieces), patches_(patches), contacts_(contacts), overlaps_(overlaps) {}

  void search(const Patches::Sides& sides) {
    if (sides.front.empty() || sides.back.empty()) return;
    if (sides.front.size() + sides.back.size() == 2) {
      const double area = patch(sides.front[0]).area;
      // With nothing else on the facet, two patches of one size can only be each other's match.
      if (std::abs(area - patch(sides.back[0]).area) <= 1e-4 * area) {
        return add(sides.front[0], sides.back[0], nullptr);
      }
    }
    std::vector<Box> boxes;
    std::vector<Vec3> normals;
    for (const Index back : sides.back) {
      boxes.push_back(box_of(patch(back)));
      normals.push_back(normalized(area_sum(patch(back), *pieces_[patch(back).piece]).vector));
    }
    const Bvh bvh(boxes);
    for (const Index front : sides.front) {
      const Box box = box_of(patch(front));
      bvh.near(box, [&](Index i) {
        const Patch& other = patch(sides.back[i]);
        if (!boxes[i].overlaps(box) || other.piece == patch(front).piece) return;
        const ContactArea sum = overlap(patch(front), other, normals[i]);
        if (sum.area > least_overlap * std::min(patch(front).area, other.area)) {
          const bool is_in_order = patch(front).piece < other.piece;
          add(front, sides.back[i], &overlaps_.emplace_back(is_in_order ? sum : sum.reversed()));
        }
      });
    }
  }

 private:
  [[nodiscard]] const Patch& patch(Index index) const { return patches_.items[index]; }

  [[nodiscard]] std::array<Vec3, 3> corners(const Patch& of, Index triangle) const {
    return pieces_[of.piece]->surface.corners(triangle);
  }

  /// With room for the two sides of a facet to be a little apart.
  static Box loose(const Box& box) { return box.padded(1e-3 * box.size()); }

  [[nodiscard]] Box box_of(const Patch& of) const {
    Box box;
    for (Index t = of.begin; t < of.end; ++t) box.add(bounds_of(corners(of, t)));
    return loose(box);
  }

  /// `normal` is that of `back`.
  ContactArea overlap(const Patch& front, const Patch& back, const Vec3& normal) {
    front_boxes_.clear();
    for (Index t = front.begin; t < front.end; ++t) {
      front_boxes_.push_back(loose(bounds_of(corners(front, t))));
    }
    ContactArea sum;
    for (Index t = back.begin; t < back.end; ++t) {
      const std::array<Vec3, 3> cover = corners(back, t);
      const Box box = loose(bounds_of(cover));
      const double twice_area = dot(double_area_vector(cover[0], cover[1], cover[2]), normal);
      if (twice_area <= 1e-12 * length_squared(box.extent())) continue;
      const std::array<Plane, 3> sides = side_planes(cover, normal);
      const double hair = 1e-12 * box.size();
      for (Index i = 0; i < front_boxes_.size(); ++i) {
        if (!front_boxes_[i].overlaps(box)) continue;
        const std::array<Vec3, 3> face = corners(front, front.begin + i);
        // Most triangles lie wholly on one side of each edge, and need no clipping by it.
        std::array<bool, 3> crosses{};
        bool is_apart = false;
        for (std::size_t k = 0; k < 3; ++k) {
          const auto [least, most] =
              std::minmax({sides[k].height_of(face[0]), sides[k].height_of(face[1]),
                           sides[k].height_of(face[2])});
          is_apart |= least >= -hair;
          crosses[k] = most > hair;
        }
        if (is_apart) continue;
        polygon_.assign(face.begin(), face.end());
        for (std::size_t k = 0; k < 3; ++k) {
          if (!crosses[k]) continue;
          keep_below(polygon_, sides[k], clipped_);
          polygon_.swap(clipped_);
        }
        sum.add_polygon(polygon_);
      }
    }
    return sum;
  }

  void add(Index front, Index back, const ContactArea* overlap) {
    const Index whole = overlap == nullptr ? front : no_index;
    if (patch(front).piece > patch(back).piece) std::swap(front, back);
    const std::array pieces{patch(front).piece, patch(back).piece};
    if (pieces[0] == pieces[1]) return;
    contacts_.push_back({front, back, pieces, patch(front).facet, whole, overlap});
  }

  std::span<const Piece* const> pieces_;
  const Patches& patches_;
  std::vector<Contact>& contacts_;
  std::deque<ContactArea>& overlaps_;
  std::vector<Box> front_boxes_;
  ConvexPolygon polygon_, clipped_;
};

}  // namespace

void ContactArea::add_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
  AreaSum own;
  own.add_triangle(a, b, c);
  const Vec3 sum = a + b + c;
  const Mat3 corners = outer_product(a, a) + outer_product(b, b) + outer_product(c, c);
  add({own, (corners + outer_product(sum, sum)) * (own.area / 12)});
}

void ContactArea::add_polygon(const ConvexPolygon& polygon) {
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    add_triangle(polygon[0], polygon[i - 1], polygon[i]);
  }
}

Contacts::Contacts(std::span<const Piece* const> pieces, const Patches& patches)
    : pieces_(pieces),
      patches_(&patches),
      overlaps_(std::min<std::size_t>(64, 1 + patches.facet_pair_count() / 16)) {
  std::vector<std::vector<Contact>> found(overlaps_.size());
  const std::size_t block = 1 + patches.facet_pair_count() / found.size();
  parallel_blocks(patches.facet_pair_count(), block, [&](std::size_t begin, std::size_t end) {
    found[begin / block].reserve(end - begin);
    ContactFinder finder(pieces, patches, found[begin / block], overlaps_[begin / block]);
    for (std::size_t pair = begin; pair < end; ++pair) {
      // The far side of a facet is anywhere in memory, and waiting for it was most of the work.
      constexpr std::size_t lead = 8;
      if (const auto coming = patches.sides(std::min(pair + lead, end - 1)).back; !coming.empty()) {
        __builtin_prefetch(&patches.items[coming[0]]);
      }
      finder.search(patches.sides(pair));
    }
  });

  Grouped<Contact> contacts(pieces.size(), [&](const auto& put) {
    for (const std::vector<Contact>& some : found) {
      for (const Contact& contact : some) put(contact.pieces[0], contact);
    }
  });
  // Patches are in the order of their pieces.
  parallel_blocks(pieces.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      std::ranges::sort(contacts[i], {}, [](const Contact& contact) {
        return std::pair(contact.back, contact.front);
      });
    }
  });
  sorted_ = std::move(contacts).items();
}

[[gnu::flatten]] ContactArea Contacts::area_of(const Contact& contact) const {
  if (contact.overlap != nullptr) return *contact.overlap;
  const Patch& patch = patches_->items[contact.whole];
  ContactArea sum;
  for (Index t = patch.begin; t < patch.end; ++t) {
    const auto [a, b, c] = pieces_[patch.piece]->surface.corners(t);
    sum.add_triangle(a, b, c);
  }
  return contact.whole == contact.front ? sum : sum.reversed();
}

}  // namespace shatter
