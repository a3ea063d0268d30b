#include "cut/boolean/exact.h"

#include <cstdint>

namespace shatter {
namespace {

using WideVector = std::array<Wide, 3>;

Wide widen(double whole) { return static_cast<std::int64_t>(whole); }

WideVector exact_cross(const Vec3& a, const Vec3& b) {
  return {widen(a.y) * widen(b.z) - widen(a.z) * widen(b.y),
          widen(a.z) * widen(b.x) - widen(a.x) * widen(b.z),
          widen(a.x) * widen(b.y) - widen(a.y) * widen(b.x)};
}

Wide exact_dot(const WideVector& a, const Vec3& b) {
  return a[0] * widen(b.x) + a[1] * widen(b.y) + a[2] * widen(b.z);
}

int sign_of_wide(Wide value) { return int{value > 0} - int{value < 0}; }

/// The sign of the dot product with (e, e^2, e^3).
int leading_sign(const WideVector& a) {
  return sign_of_wide(a[0] != 0 ? a[0] : a[1] != 0 ? a[1] : a[2]);
}

/// Which way round the line from a to b passes the shifted line from `from` to `to`.
int twist(const Vec3& from, const Vec3& to, const Vec3& a, const Vec3& b, int shift) {
  const WideVector across = exact_cross(to - from, b - a);
  const Wide gap = exact_dot(across, from - a);
  return gap != 0 ? sign_of_wide(gap) : shift * leading_sign(across);
}

/// 256 bits, in two's complement.
struct DoubleWide {
  UnsignedWide high = 0, low = 0;

  [[nodiscard]] DoubleWide plus(const DoubleWide& other) const {
    const UnsignedWide sum = low + other.low;
    return {high + other.high + UnsignedWide{sum < low}, sum};
  }
  [[nodiscard]] DoubleWide negated() const { return DoubleWide{~high, ~low}.plus({0, 1}); }
};

DoubleWide full_product(Wide a, Wide b) {
  const auto x = static_cast<UnsignedWide>(a < 0 ? -a : a);
  const auto y = static_cast<UnsignedWide>(b < 0 ? -b : b);
  constexpr UnsignedWide mask = ~std::uint64_t{0};
  const UnsignedWide middle = (x >> 64) * (y & mask) + (x & mask) * (y >> 64);
  const DoubleWide size =
      DoubleWide{(x >> 64) * (y >> 64), (x & mask) * (y & mask)}.plus({middle >> 64, middle << 64});
  return (a < 0) != (b < 0) ? size.negated() : size;
}

}  // namespace

ExactGrid::ExactGrid(const Box& box) : origin_(box.min) {
  // A power of two, so that scaling rounds nothing.
  if (box.size() > 0) scale_ = std::ldexp(side, -std::ilogb(box.size()) - 1);
}

Vec3 ExactGrid::snap(const Vec3& point) const { return round_each((point - origin_) * scale_); }

ExactTriangle::ExactTriangle(const std::array<Vec3, 3>& corners)
    : corners_(corners), normal_(exact_cross(corners[1] - corners[0], corners[2] - corners[0])) {}

Wide ExactTriangle::height_of(const Vec3& point) const {
  return exact_dot(normal_, point - corners_[0]);
}

bool ExactTriangle::has_on_one_side(const std::array<Vec3, 3>& points) const {
  const int side = sign_of_wide(height_of(points[0]));
  return side != 0 && sign_of_wide(height_of(points[1])) == side &&
         sign_of_wide(height_of(points[2])) == side;
}

Passage ExactTriangle::passage(const Vec3& from, const Vec3& to, int shift) const {
  const auto side_of = [&](Wide height) {
    return height != 0 ? sign_of_wide(height) : shift * leading_sign(normal_);
  };
  const Wide start = height_of(from);
  const Wide end = height_of(to);
  if (side_of(start) == side_of(end)) return {};
  const auto& [a, b, c] = corners_;
  const int way = twist(from, to, a, b, shift);
  if (twist(from, to, b, c, shift) != way || twist(from, to, c, a, shift) != way) return {};
  return {side_of(start), static_cast<double>(start) / static_cast<double>(start - end)};
}

double difference_of_products(Wide a, Wide b, Wide c, Wide d) {
  const DoubleWide sum = full_product(a, b).plus(full_product(c, d).negated());
  const bool negative = sum.high >> 127 != 0;
  const DoubleWide size = negative ? sum.negated() : sum;
  const double value = static_cast<double>(size.high) * 0x1p128 + static_cast<double>(size.low);
  return negative ? -value : value;
}

}  // namespace shatter
