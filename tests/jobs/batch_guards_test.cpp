#include <gmock/gmock.h>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "end_to_end/program.h"
#include "outputs/table.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

/// A batch in which the bake "a" asks for every output, and is written among the inputs.
class BatchGuards : public ::testing::Test {
 public:
  BatchGuards() {
    folder.write("model.obj", tetrahedron_obj);
    folder.write(
        "a.toml",
        quick_recipe("model.obj") +
            fmt::format("\n[output]\nemit = ['{}']\ntargets = ['{}']\n"
                        "lods = [600, 500, 400, 300, 200, 100]\n",
                        fmt::join(output_choices(Producer::bake, AskedBy::emit), "', '"),
                        fmt::join(output_choices(Producer::bake, AskedBy::target), "', '")));
  }

  void expect_refusal(const std::string& name, const Arguments& more = {}) const {
    const auto before = contents_of(folder.path());
    Arguments arguments{"batch", "a.toml", "b.toml", "-o", "."};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Finished finished = run_shatter(arguments, folder.path());
    EXPECT_EQ(finished.exit_code, 2) << name;
    EXPECT_THAT(finished.err, HasSubstr("would replace ./" + name + ", an input of"));
    EXPECT_EQ(contents_of(folder.path()), before) << name;
  }

  ScratchFolder folder;
};

TEST_F(BatchGuards, NoSuffixInTheTableReplacesAnotherRecipesMesh) {
  for (const std::string& name : output_names(outputs_of(Producer::bake), "a")) {
    folder.write(name, tetrahedron_obj);
    folder.write("b.toml", quick_recipe(name));
    expect_refusal(name);
  }
}

TEST_F(BatchGuards, NoSuffixInTheTableReplacesAFileThatOnlyAMeshNames) {
  folder.write("b.toml", quick_recipe("other.obj"));
  for (const std::string& name : output_names(outputs_of(Producer::bake), "a")) {
    folder.write(name, "newmtl wood\nKd 1 0 0\n");
    folder.write("other.obj", "mtllib " + name + "\nusemtl wood\n" + std::string(tetrahedron_obj));
    expect_refusal(name);
  }
}

TEST_F(BatchGuards, ThePicturesOfAnIndexCountTooAndSoDoOtherSlices) {
  folder.write("a.toml", quick_recipe("model.obj"));
  folder.write("a.sheet.png", "\x89PNG");
  folder.write("b.toml", "material.interior.texture = 'a.sheet.png'\n" + quick_recipe("model.obj"));
  expect_refusal("a.sheet.png", {"--index"});
  expect_refusal("a.sheet.png", {"--emit", "sheet", "--slice", "1/2"});
}

TEST_F(BatchGuards, AListOfRecipesIsAnInput) {
  folder.write("b.toml", quick_recipe("model.obj"));
  folder.write("a.vert", "b.toml\n");
  expect_refusal("a.vert", {"a.vert"});
}

}  // namespace
}  // namespace shatter::testing
