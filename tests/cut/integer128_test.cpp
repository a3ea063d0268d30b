#include "cut/boolean/integer128.h"

#include <gtest/gtest.h>

#include <vector>

namespace shatter {

TEST(Integer128, RoundsToTheNearestDoubleAndTiesToEven) {
  const Integer128<true> big = Integer128<true>{1} << 120;
  const Integer128<true> half_step = Integer128<true>{1} << 67;
  EXPECT_EQ(static_cast<double>(big + half_step), 0x1p120);
  EXPECT_EQ(static_cast<double>(big + half_step + 1), 0x1p120 + 0x1p68);
  EXPECT_EQ(static_cast<double>(-big - half_step * 3), -0x1p120 - 0x1p69);
}

#ifdef __SIZEOF_INT128__
TEST(Integer128, AgreesWithTheCompilersOwn) {
  __extension__ using Native = unsigned __int128;
  __extension__ using SignedNative = __int128;
  using Portable = Integer128<false>;
  const auto portable = [](Native value) {
    return (Portable(static_cast<std::uint64_t>(value >> 64)) << 64) +
           static_cast<std::uint64_t>(value);
  };

  // Values on both sides of every carry, and powers of three, whose bits have no pattern.
  std::vector<Native> values;
  for (const int bit : {0, 31, 32, 53, 63, 64, 65, 96, 127}) {
    const Native power = Native{1} << bit;
    values.insert(values.end(), {power - 1, power, power + 1, -power});
  }
  for (Native power = 3; values.size() < 120; power *= 3) values.push_back(power);

  for (const Native a : values) {
    const Portable x = portable(a);
    const auto signed_x = static_cast<Integer128<true>>(x);
    ASSERT_EQ(static_cast<double>(x), static_cast<double>(a));
    ASSERT_EQ(static_cast<double>(signed_x), static_cast<double>(static_cast<SignedNative>(a)));
    for (int count = 0; count < 128; ++count) {
      ASSERT_TRUE((x << count) == portable(a << count) && (x >> count) == portable(a >> count));
    }
    for (const Native b : values) {
      const Portable y = portable(b);
      ASSERT_TRUE(x + y == portable(a + b) && x - y == portable(a - b));
      ASSERT_TRUE(x * y == portable(a * b) && (x & ~y) == portable(a & ~b));
      ASSERT_EQ(x == y, a == b);
      ASSERT_EQ(x < y, a < b);
      ASSERT_EQ(signed_x < static_cast<Integer128<true>>(y),
                static_cast<SignedNative>(a) < static_cast<SignedNative>(b));
    }
  }
}
#endif

}  // namespace shatter
