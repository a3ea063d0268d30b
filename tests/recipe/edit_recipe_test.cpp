#include "recipe/edit_recipe.h"

#include <gmock/gmock.h>

#include "platform/files.h"
#include "recipe/document.h"
#include "recipe/load_recipe.h"
#include "shatter/error.h"
#include "support/folders.h"

namespace shatter::testing {
namespace {

/// `value` is TOML, or empty to take the key out.
std::string after_edit(const std::string& text, std::string_view key, std::string_view value) {
  return edited_recipe(text, "r.toml", key, parse_toml_value(value).value_or(Value()));
}

TEST(EditRecipe, ChangesOnlyTheNumbersThatDiffer) {
  EXPECT_EQ(after_edit("# Top\n[[force]] # One\nat = [ 1.0,2, # y\n  3e0 ]  # Here\n", "force.0.at",
                       "[1, 2.5, 3]"),
            "# Top\n[[force]] # One\nat = [ 1.0,2.5, # y\n  3e0 ]  # Here\n");
}

TEST(EditRecipe, IsNotMisledByWhatTextAndCommentsHold) {
  const std::string start = "name = \"a # \\\" [b]\" # seed = 9\ninput = '''\nseed = 8\n'''\n";
  EXPECT_EQ(after_edit(start + "\"seed\" = 1", "seed", "2"), start + "\"seed\" = 2");
}

TEST(EditRecipe, AddsAKeyAfterTheLastOfItsTableHoweverThatIsWritten) {
  EXPECT_EQ(
      after_edit("[simulation]\nfps = 30 # Slow\n\n# Mortar\n[bonds]\n", "simulation.frames", "9"),
      "[simulation]\nfps = 30 # Slow\nframes = 9\n\n# Mortar\n[bonds]\n");
  EXPECT_EQ(after_edit("[bonds]  # Mortar", "bonds.overload", "true"),
            "[bonds]  # Mortar\noverload = true\n");
  EXPECT_EQ(after_edit("simulation.fps = 30\nseed = 2\n", "simulation.frames", "9"),
            "simulation.fps = 30\nsimulation.frames = 9\nseed = 2\n");
  EXPECT_EQ(after_edit("fracture = [{ shards = 3 }, {}]\n", "fracture.0.relax", "1"),
            "fracture = [{ shards = 3, relax = 1 }, {}]\n");
  EXPECT_EQ(after_edit("input = \"a\"\n[bonds]\n", "seed", "2"),
            "input = \"a\"\nseed = 2\n[bonds]\n");
  EXPECT_EQ(after_edit("[bonds]\n", "seed", "2"), "seed = 2\n[bonds]\n");
  EXPECT_EQ(after_edit("[material.interior]\nmetallic = 1\n", "material.density", "9"),
            "[material.interior]\nmetallic = 1\n\n[material]\ndensity = 9\n");
}

TEST(EditRecipe, AddsATableBesideItsLike) {
  EXPECT_EQ(after_edit("[[fracture]]\n[fracture.noise]\noctaves = 2\n\n[bonds]\n", "fracture.1",
                       "{ shards = 4 }"),
            "[[fracture]]\n[fracture.noise]\noctaves = 2\n\n[[fracture]]\nshards = 4\n\n[bonds]\n");
  EXPECT_EQ(after_edit("seed = 1\n", "fracture.0.within.sphere.radius", "2"),
            "seed = 1\n\n[[fracture]]\nwithin = { sphere = { radius = 2 } }\n");
}

TEST(EditRecipe, TakesOutATableAndKeepsTheCommentsAroundIt) {
  const std::string text =
      "# A\n[[force]]\nspeed = 1\n\n[[force]]\nspeed = 2 # Fast\n\n# B\n[bonds]\n";
  EXPECT_EQ(after_edit(text, "force.1", ""), "# A\n[[force]]\nspeed = 1\n\n# B\n[bonds]\n");
  EXPECT_EQ(after_edit(text, "force.1.speed", ""),
            "# A\n[[force]]\nspeed = 1\n\n[[force]]\n# Fast\n\n# B\n[bonds]\n");
  EXPECT_EQ(after_edit("force = [{ a = 1 }, { b = 2, c = 3 }]", "force.0", ""),
            "force = [{ b = 2, c = 3 }]");
  EXPECT_EQ(after_edit("force = [{ b = 2, c = 3 }]", "force.0.c", ""), "force = [{ b = 2 }]");
  EXPECT_TRUE(parse_recipe(after_edit("bonds.strength = 2\n", "bonds.strength", ""))
                  .simulation.bonds.enabled);
}

TEST(EditRecipe, KeepsTheCommentsInAListThatGrowsOrShrinks) {
  const std::string text = "model.objects = [\r\n  'a', # Wall\r\n  'b', # Door\r\n]\r\n";
  EXPECT_EQ(after_edit(text, "model.objects", "['a', 'b', 'c']"),
            "model.objects = [\r\n  'a', # Wall\r\n  'b', \"c\", # Door\r\n]\r\n");
  EXPECT_EQ(after_edit(text, "model.objects", "['b']"),
            "model.objects = [\r\n  # Wall\r\n  'b', # Door\r\n]\r\n");
  EXPECT_EQ(after_edit("model.objects = ['a' # One, first\n, 'b']", "model.objects", "['b']"),
            "model.objects = [ # One, first\n 'b']");
  EXPECT_EQ(after_edit("model.objects = ['a', 'b', 'c']", "model.objects", "['a', 'd']"),
            "model.objects = ['a', \"d\"]");
}

TEST(EditRecipe, WritesOutAShortFormOnlyWhenItMust) {
  EXPECT_EQ(after_edit("", "material.base", "'wood'"), "material = \"wood\"\n");
  EXPECT_EQ(after_edit("material = 'brick' # M\n", "material.base", "'wood'"),
            "material = \"wood\" # M\n");
  EXPECT_EQ(after_edit("material = 'brick'\n", "material.density", "9"),
            "material = { base = \"brick\", density = 9 }\n");
  EXPECT_EQ(after_edit("bonds = true\n", "bonds.strength", "2"), "bonds = { strength = 2 }\n");
  EXPECT_EQ(after_edit("[fracture]\nshards = 3\n", "fracture.0.shards", "4"),
            "[fracture]\nshards = 4\n");
  EXPECT_EQ(after_edit("[fracture]\nshards = 3\n", "fracture.1.shards", "4"),
            "[[fracture]]\nshards = 3\n\n[[fracture]]\nshards = 4\n");
}

TEST(EditRecipe, KeepsTheLineEndsAndTheMarkOfAWindowsFile) {
  EXPECT_EQ(after_edit("\xef\xbb\xbfseed = 1\r\n[bonds] # Caf\xe9\r\n", "bonds.strength", "2"),
            "\xef\xbb\xbfseed = 1\r\n[bonds] # Caf\xe9\r\nstrength = 2\r\n");
  EXPECT_EQ(after_edit("model.scale = 0,5\r\nseed = 1\r\n", "seed", "2"),
            "model.scale = 0,5\r\nseed = 2\r\n");
}

TEST(EditRecipe, RefusesWhatHasNoPlace) {
  for (const char* key : {"", "a..b", "force.3.speed", "seed = 1\n#", "0"}) {
    EXPECT_THROW((void)after_edit("[[force]]\n", key, "1"), Error) << key;
  }
  EXPECT_THROW((void)after_edit("seed = = 1", "seed", "1"), Error);
  EXPECT_THROW((void)edited_recipe("", "r.toml", "bonds", Value::table({{"a = 1\nb", 2}})), Error);
}

void collect_numbers(const Value& value, const std::string& key, Value::Table& numbers) {
  if (value.is_numeric()) numbers.emplace_back(key, value);
  for (std::size_t i = 0; value.is(Value::Kind::list) && i < value.items().size(); ++i) {
    collect_numbers(value.at(i), joined_key(key, std::to_string(i)), numbers);
  }
  if (!value.is(Value::Kind::table)) return;
  for (const auto& [name, member] : value.members())
    collect_numbers(member, joined_key(key, name), numbers);
}

TEST(EditRecipe, ChangesEachNumberOfEachSampleAndNothingElse) {
  int edits = 0;
  for (const std::string& path : files_under(source_path("samples"))) {
    if (!is_recipe_path(path)) continue;
    const std::string text = read_bytes(path);
    Value::Table numbers;
    collect_numbers(parse_document(text, path).root, "", numbers);
    for (std::size_t i = 0; i < numbers.size(); ++i, ++edits) {
      const std::string edited = edited_recipe(text, path, numbers[i].first, 987654);
      Value::Table wanted = numbers;
      Value::Table found;
      wanted[i].second = 987654;
      collect_numbers(parse_document(edited, path).root, "", found);
      ASSERT_TRUE(found == wanted) << path << ": " << numbers[i].first;
      const std::size_t at = edited.find("987654");
      EXPECT_TRUE(text.starts_with(edited.substr(0, at)) && text.ends_with(edited.substr(at + 6)));
    }
  }
  EXPECT_GT(edits, 200);
}

}  // namespace
}  // namespace shatter::testing
