#include "platform/windows_names.h"

#include <gmock/gmock.h>

#include "support/folders.h"

namespace shatter {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(WindowsNames, OfDevicesOrWithMarksAreRefused) {
  for (const char* path : {"con", "out/NUL.obj", "aux .tar.gz", "Com1/a", "lpt²", "a:b:c", "a?",
                           "out./a", "out \\a", "C:\\a\"", "a|b"}) {
    EXPECT_NE(fault_in_windows_path(path), "") << path;
  }
  for (const char* path : {"console", "com10", "com", "a.con", "C:\\a\\b", "C:a", "../a/./b",
                           "//server/share/a", ".hidden", ""}) {
    EXPECT_EQ(fault_in_windows_path(path), "") << path;
  }
}

TEST(Wildcards, MatchWithinOneNameInAnyLetterCase) {
  const testing::ScratchFolder folder;
  for (const char* name : {"a/é.obj", "a/ab.OBJ", "a/.c.obj", "a/d.obj.txt", "b/e.obj", "f.obj"}) {
    folder.write(name, "x");
  }
  const auto at = [&](const char* name) { return folder.path(name); };
  EXPECT_THAT(matching_paths(at("*/*.obj")),
              ElementsAre(at("a/ab.OBJ"), at("a/é.obj"), at("b/e.obj")));
  EXPECT_THAT(matching_paths(at("a/?.obj")), ElementsAre(at("a/é.obj")));
  EXPECT_THAT(matching_paths(at("a/É*")), ElementsAre(at("a/é.obj")));
  EXPECT_THAT(matching_paths(at("*/e.obj")), ElementsAre(at("b/e.obj")));
  EXPECT_THAT(matching_paths(at("a/*b*t**")), ElementsAre(at("a/d.obj.txt")));
  EXPECT_THAT(matching_paths(at("*.fbx")), IsEmpty());
}

TEST(WindowsArguments, DoubleBackslashesOnlyBeforeAQuote) {
  EXPECT_EQ(quoted_argument(""), R"("")");
  EXPECT_EQ(quoted_argument(R"(a b\c)"), R"("a b\c")");
  EXPECT_EQ(quoted_argument(R"(a\)"), R"("a\\")");
  EXPECT_EQ(quoted_argument(R"(a\"b")"), R"("a\\\"b\"")");
}

}  // namespace
}  // namespace shatter
