#include "base/text.h"

#include <gtest/gtest.h>

#include "base/base64.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/wildcards.h"

namespace shatter {
namespace {

using namespace std::string_literals;

TEST(Text, IsDecodedToUtf8WithPlainLineEnds) {
  EXPECT_EQ(decode_text("\xef\xbb\xbfx\r\ny"), "x\ny");
  EXPECT_EQ(decode_text("\xff\xfex\0\xe9\0"s), "xé");
  EXPECT_EQ(decode_text("caf\xe9"), "café");
}

TEST(Numbers, AreReadWholeOrNotAtAll) {
  EXPECT_EQ(parse_number("+1,5"), 1.5);
  EXPECT_EQ(parse_number("2.5D2"), 250);
  for (const char* word : {"", "nan", "1e999", "1.5m"}) EXPECT_FALSE(parse_number(word)) << word;
  EXPECT_EQ(parse_integer("-12"), -12);
  EXPECT_FALSE(parse_integer("1.5"));
}

TEST(Wildcards, FitAsInAShell) {
  for (const char* pattern :
       {"*", "Tür*", "T?r[0-9]*2", "*[12]", "*r*[!a-z]", "*[]2]", "Tür1[^a]2**"})
    EXPECT_TRUE(fits_wildcards(pattern, "Tür1.2")) << pattern;
  for (const char* pattern : {"", "tür*", "*1", "?Tür*", "*[!0-9]", "Tür1.2?", "Tür[1"})
    EXPECT_FALSE(fits_wildcards(pattern, "Tür1.2")) << pattern;
  EXPECT_TRUE(fits_wildcards("nodes[3]", "nodes[3]"));
  EXPECT_TRUE(fits_wildcards("nodes[*", "nodes[3]"));
}

TEST(Paths, CaselessNamesAreTheSameOnlyIfWindowsHasThemSo) {
  EXPECT_EQ(caseless("Éclat/ЯЩИК.OBJ"), "éclat/ящик.obj");
  EXPECT_EQ(caseless("ΒΆΖΟΣ"), caseless("βάζος"));
  EXPECT_NE(caseless("Maße"), caseless("Masse"));
  EXPECT_NE(caseless("sır"), caseless("sir"));
  EXPECT_EQ(caseless("\xc9T\xc3"), "\xc9t\xc3");
}

TEST(Paths, SplitAndJoin) {
  EXPECT_EQ(stem_of("models/old.vase.obj"), "old.vase");
  EXPECT_EQ(extension_of("models/vase.OBJ"), "obj");
  EXPECT_EQ(path_beside("models/vase.obj", "maps\\clay.png"), "models/maps/clay.png");
  EXPECT_EQ(path_beside("models/vase.obj", "/maps/clay.png"), "/maps/clay.png");
}

TEST(Paths, TheFolderOfARootIsItself) {
  for (const auto& [path, folder] : {std::pair{"a/b/c.obj", "a/b"},
                                     {"a//b//", "a"},
                                     {"a", ""},
                                     {"", ""},
                                     {"/a", "/"},
                                     {"/", "/"},
                                     {"é/ü", "é"}}) {
    EXPECT_EQ(folder_of(path), folder) << path;
  }
  EXPECT_EQ(last_name("a/b\\c"), "b\\c");
  EXPECT_EQ(last_name("a/"), "");
}

TEST(Base64, MatchesTheVectorsOfRfc4648) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("foob"), "Zm9vYg==");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(to_base64("foobar"), "Zm9vYmFy");
}

TEST(Hash, IsXxh3) { EXPECT_EQ(hash_of(""), "2d06800538d394c2"); }

TEST(Json, KeepsEveryBitAndCannotEndAScript) {
  const std::string text = to_json(parse_json(R"([0.30000000000000004, "</script>"])", "a.json"));
  EXPECT_NE(text.find("0.30000000000000004"), text.npos);
  EXPECT_EQ(text.find('<'), text.npos);
  EXPECT_THROW((void)parse_json("[1,", "a.json"), Error);
}

}  // namespace
}  // namespace shatter
