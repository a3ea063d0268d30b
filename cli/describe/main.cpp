#include "base/fail.h"
#include "base/json.h"
#include "descriptions.h"
#include "platform/write_files.h"
#include "recipe/recipe_keys.h"
#include "run.h"

int main(int argc, char** argv) {
  namespace cli = shatter::cli;
  try {
    if (argc != 2) shatter::fail(shatter::ErrorKind::request, "usage: shatter_describe FOLDER");
    const std::vector<cli::Command> commands = cli::all_commands();
    const shatter::KeyTree& keys = shatter::recipe_key_tree();
    shatter::write_files(argv[1], {{"", "recipe.schema.json", to_json(cli::recipe_schema(keys))},
                                   {"", "recipe-keys.md", cli::recipe_reference(keys)},
                                   {"", "shatter.1", cli::manual_page(commands)},
                                   {"", "shatter.bash", cli::bash_completion(commands)},
                                   {"", "shatter.fish", cli::fish_completion(commands)},
                                   {"", "_shatter", cli::zsh_completion(commands)}});
    return 0;
  } catch (...) {
    return cli::report_failure(false);
  }
}
