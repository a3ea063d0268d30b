#pragma once

#include <bit>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>

namespace shatter {

/// What the exact predicates use of __int128, with the same results, for targets that lack it.
template <bool IsSigned>
class Integer128 {
 public:
  constexpr Integer128() = default;

  template <std::integral Whole>
  constexpr Integer128(Whole value)  // NOLINT(google-explicit-constructor): as a built-in widens.
      : low_(static_cast<std::uint64_t>(value)) {
    if constexpr (std::signed_integral<Whole>) high_ = value < 0 ? ~std::uint64_t{0} : 0;
  }

  constexpr explicit operator Integer128<!IsSigned>() const { return {high_, low_}; }

  /// Rounds once, to the nearest.
  explicit operator double() const {
    const bool negative = *this < 0;
    const Integer128 size = negative ? -*this : *this;
    const int excess = 64 - std::countl_zero(size.high_);
    const Integer128<false> bits(size.high_, size.low_);
    const Integer128<false> top = bits >> excess;
    // The last of the 64 bits stands for all those dropped, so that a near tie is not a tie.
    const std::uint64_t sticky = (top << excess) != bits ? 1 : 0;
    const double value = std::ldexp(static_cast<double>(top.low_ | sticky), excess);
    return negative ? -value : value;
  }

  friend constexpr bool operator==(Integer128, Integer128) = default;
  friend constexpr std::strong_ordering operator<=>(Integer128 a, Integer128 b) {
    constexpr std::uint64_t sign = IsSigned ? std::uint64_t{1} << 63 : 0;
    return a.high_ != b.high_ ? (a.high_ ^ sign) <=> (b.high_ ^ sign) : a.low_ <=> b.low_;
  }

  friend constexpr Integer128 operator~(Integer128 a) { return {~a.high_, ~a.low_}; }
  friend constexpr Integer128 operator-(Integer128 a) { return ~a + 1; }
  friend constexpr Integer128 operator&(Integer128 a, Integer128 b) {
    return {a.high_ & b.high_, a.low_ & b.low_};
  }
  friend constexpr Integer128 operator+(Integer128 a, Integer128 b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr Integer128 operator-(Integer128 a, Integer128 b) { return a + -b; }
  friend constexpr Integer128 operator*(Integer128 a, Integer128 b) {
    const std::uint64_t a0 = a.low_ & 0xffffffff, a1 = a.low_ >> 32;
    const std::uint64_t b0 = b.low_ & 0xffffffff, b1 = b.low_ >> 32;
    return Integer128(a.high_ * b.low_ + a.low_ * b.high_ + a1 * b1, a0 * b0) +
           ((Integer128(a0 * b1) + a1 * b0) << 32);
  }

  /// Both shifts are by 0 to 127 bits.
  friend constexpr Integer128 operator<<(Integer128 a, int count) {
    if (count == 0) return a;
    if (count >= 64) return {a.low_ << (count - 64), 0};
    return {a.high_ << count | a.low_ >> (64 - count), a.low_ << count};
  }
  constexpr Integer128 operator>>(int count) const requires(!IsSigned) {
    if (count == 0) return *this;
    if (count >= 64) return {0, high_ >> (count - 64)};
    return {high_ >> count, low_ >> count | high_ << (64 - count)};
  }

 private:
  friend class Integer128<!IsSigned>;
  constexpr Integer128(std::uint64_t high, std::uint64_t low) : high_(high), low_(low) {}

  std::uint64_t high_ = 0, low_ = 0;
};

}  // namespace shatter
