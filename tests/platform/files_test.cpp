#include "platform/files.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "platform/places.h"
#include "platform/shared_library.h"
#include "platform/write_files.h"
#include "shatter/error.h"
#include "support/folders.h"

namespace shatter {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

TEST(Files, AreListedInOrderWithoutHiddenOnes) {
  const testing::ScratchFolder folder;
  for (const char* name : {"b", "a/c", ".git/d", ".e"}) folder.write(name, "x");
  EXPECT_THAT(files_under(folder.path()), ElementsAre(folder.path("a/c"), folder.path("b")));
  EXPECT_EQ(kind_of_file(folder.path("a")), FileKind::folder);
  EXPECT_EQ(kind_of_file(folder.path("z")), FileKind::missing);
  EXPECT_THROW((void)load_bytes(folder.path("z")), Error);
}

TEST(Writing, PutsBackEarlierFilesIfALaterOneCannotBePlaced) {
  const testing::ScratchFolder folder;
  folder.write("first", "old");
  folder.write("last/inside", "");
  EXPECT_THROW(write_files(folder.path(),
                           {{"", "first", "new"}, {"", "sub/extra", "new"}, {"", "last", "new"}}),
               Error);
  EXPECT_EQ(load_bytes(folder.path("first")), "old");
  EXPECT_THAT(names_in(folder.path()), UnorderedElementsAre("first", "last"));
}

TEST(Writing, LeavesNothingWhenCancelled) {
  const testing::ScratchFolder folder;
  EXPECT_THROW(write_files(folder.path("new"), {{"", "a", "x"}}, {}, [] { return true; }), Error);
  EXPECT_TRUE(names_in(folder.path()).empty());
}

TEST(Writing, NeverReplacesAnInputThroughALink) {
  const testing::ScratchFolder folder;
  const std::string input = folder.write("in/a.obj", "mesh");
  std::filesystem::create_directory_symlink("in", folder.path("out"));
  EXPECT_THROW(write_files(folder.path("out"), {{"", "a.obj", "x"}}, {{.path = input}}), Error);
  EXPECT_EQ(load_bytes(input), "mesh");
}

TEST(SharedLibraries, GiveNullForWhatIsMissing) {
  EXPECT_NE(library_function("libm.so.6", "cos"), nullptr);
  EXPECT_EQ(library_function("libm.so.6", "no_such_function"), nullptr);
  EXPECT_EQ(library_function("libno_such_library.so", "cos"), nullptr);
}

TEST(Places, TheWayFromAFolderGoesUpAndThenDown) {
  const testing::ScratchFolder folder;
  const std::string file = folder.write("a.obj", "v");
  EXPECT_EQ(path_from(folder.path("."), file), "a.obj");
  EXPECT_EQ(path_from(folder.path("new/é"), file), "../../a.obj");
  EXPECT_EQ(path_from(folder.path("a"), folder.path("ab/c")), "../ab/c");
  EXPECT_EQ(path_from(folder.path("a/b"), folder.path("a")), "..");
  EXPECT_EQ(path_from(folder.path("a"), folder.path("a")), ".");
  EXPECT_EQ(path_from("/", "/no such/a"), "no such/a");
}

}  // namespace
}  // namespace shatter
