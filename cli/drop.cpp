#include "drop.h"

#include <algorithm>

#include "arguments.h"
#include "base/paths.h"
#include "console.h"
#include "platform/desktop.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "platform/write_files.h"
#include "recipe/load_recipe.h"
#include "run.h"

namespace shatter::cli {
namespace {

/// Adds the page to the outputs that the recipe asks for.
void ask_for_page(Invocation& call) {
  InputFiles files;
  const Recipe recipe = load_recipe(files, call.operands.front(), {});
  if (std::ranges::count(recipe.outputs.emit, "html") > 0) return;
  std::string setting = "output.emit=";
  for (const std::string& extra : recipe.outputs.emit) setting += extra + ',';
  call.overrides.push_back(parse_setting(setting + "html"));
}

/// A folder of its own, since the bake of vase.obj has a vase.obj too. One that is dropped with
/// vase.fbx gets its extension as well.
std::string folder_for(const std::string& path, const std::vector<std::string>& all) {
  const auto stem_path = [](const std::string& each) { return path_beside(each, stem_of(each)); };
  const auto is_namesake = [&](const std::string& other) {
    return other != path && caseless(stem_path(other)) == caseless(stem_path(path));
  };
  const bool clashes = std::ranges::any_of(all, is_namesake);
  return stem_path(path) + (clashes ? "-" + extension_of(path) : "") + "-shattered";
}

}  // namespace

bool is_drop(const std::vector<std::string>& arguments) {
  // Explorer gives whole paths, with backslashes. "/?" is someone looking for help.
  const auto is_explorers = [](const std::string& word) {
    return is_rooted(word) && !word.starts_with('/');
  };
  return passes_dropped_files && !arguments.empty() && std::ranges::all_of(arguments, is_explorers);
}

int bake_dropped(const std::vector<std::string>& paths, const std::vector<Command>& commands) {
  int exit_code = 0;
  bool has_news = false;
  for (const std::string& path : paths) {
    const std::string folder = folder_for(path, paths);
    Request request = parse_arguments({"bake", path, "--out", folder}, commands);
    std::string page;
    const int code = run_and_report(request.invocation, [&](Invocation& call) {
      ask_for_page(call);
      Outcome outcome = request.command->run(call);
      page = identity_of(path_in(call.out, outcome.report.at("files").at("html").text()));
      has_news |= !call.warnings.empty();
      return outcome;
    });
    defer_signals(false);
    end_by_noted_signal();
    if (code == 0 && !open_in_browser(page)) {
      print_note("Open " + page + " in a browser.");
      has_news = true;
    }
    if (exit_code == 0) exit_code = code;
  }
  if (has_news || exit_code != 0) hold_own_window();
  return exit_code;
}

}  // namespace shatter::cli
