#include <gmock/gmock.h>

#include <string>

#include "base/groups.h"
#include "base/index_table.h"

namespace shatter {
namespace {

using ::testing::ElementsAre;

TEST(Groups, KeepItemsInTheOrderInWhichTheyCame) {
  const Grouped<> groups = group_indices(7, 5, [](std::uint32_t i) { return 3 - i % 3; });
  EXPECT_EQ(groups.group_count(), 5U);
  EXPECT_THAT(groups.items(), ElementsAre(2, 5, 1, 4, 0, 3, 6));
  EXPECT_TRUE(groups[0].empty());
  EXPECT_EQ(groups[3].size(), 3U);
  EXPECT_TRUE(groups[4].empty());
  EXPECT_EQ(groups.between(1, 3).size(), 4U);
}

TEST(Groups, SortStably) {
  const std::vector<std::string> words{"ccc", "b", "aa", "a", ""};
  EXPECT_THAT(sorted_by_key(words, 4, [](const std::string& word) { return word.size(); }),
              ElementsAre("", "b", "a", "aa", "ccc"));
}

TEST(IndexTable, FindsTheFirstEqualItemWhenAllHashesCollide) {
  const std::string letters = "abacb";
  IndexTable table(letters.size());
  std::vector<std::uint32_t> first(letters.size());
  for (std::uint32_t i = 0; i < letters.size(); ++i) {
    first[i] =
        table.insert(15, i, [&](std::uint32_t other) { return letters[other] == letters[i]; });
  }
  EXPECT_THAT(first, ElementsAre(0, 1, 0, 3, 1));
}

TEST(TupleNumbers, CountInTheOrderOfFirstAppearance) {
  TupleNumbers<2> numbers(3);
  EXPECT_EQ(numbers.insert({7, 1}), std::pair(0U, true));
  EXPECT_EQ(numbers.insert({1, 7}), std::pair(1U, true));
  EXPECT_EQ(numbers.insert({7, 1}), std::pair(0U, false));
}

}  // namespace
}  // namespace shatter
