#include <fmt/core.h>

#include <memory>

#include "base/json.h"
#include "command.h"
#include "console.h"
#include "platform/desktop.h"
#include "platform/signals.h"
#include "recipe/keys.h"
#include "studio/session.h"

namespace shatter::cli {
namespace {

constexpr std::chrono::milliseconds studio_watch_interval{100};

struct StudioFlags {
  std::optional<int> port;
  bool no_open = false;
};

void studio_flags(Keys& keys, StudioFlags& flags) {
  keys.add("port", flags.port, "The port to listen on, at 127.0.0.1.")
      .range(0, 65535)
      .by_default("any that is free")
      .flag("--port", "N");
  keys.add("no_open", flags.no_open, "Only prints the address, and opens no browser.")
      .flag("--no-open");
}

void serve_until_signal(StudioSession& session, const Invocation& call, const StudioFlags& flags) {
  const auto is_stopped = begin_writing();  // A signal must not cut a save short.
  const LocalServer server(flags.port.value_or(0),
                           [&](const HttpRequest& request) { return session.answer(request); });
  print_result(call.json ? to_json(Value::table(
                               {{"address", server.address()}, {"recipe", session.recipe_path()}}))
                         : server.address() + "\n");
  const bool opened = !flags.no_open && open_in_browser(server.address());
  if (!call.quiet) {
    print_note(fmt::format("{}Editing {}; Ctrl-C stops.", opened ? "" : "Open that in a browser. ",
                           session.recipe_path()));
  }
  while (!is_stopped()) {
    std::this_thread::sleep_for(studio_watch_interval);
    session.watch_files();
  }
  session.close();
}

Outcome run_studio(Invocation& call, const StudioFlags& flags) {
  StudioSession session({call.operands.front(), call.out, call.overrides, call.threads});
  serve_until_signal(session, call, flags);
  if (session.has_unsaved_edits()) {
    print_note(fmt::format("warning: the last edits to {} were not saved", session.recipe_path()));
  }
  end_by_noted_signal();
  return {};
}

}  // namespace

Command studio_command() {
  const auto flags = std::make_shared<StudioFlags>();
  return {.name = "studio",
          .purpose = "Edits a recipe in the browser, and bakes it again after each change.",
          .examples = {"shatter studio vase.obj", "shatter studio wall.toml -o baked",
                       "shatter studio tower.fbx --scale 0.01 --port 8700 --no-open"},
          .operand = "INPUT",
          .operand_help = "A .toml recipe, or a mesh, whose recipe is then saved beside it.",
          .recipe_keys = {"model"},
          .own_flags = [flags](Keys& keys) { studio_flags(keys, *flags); },
          .run = [flags](Invocation& call) { return run_studio(call, *flags); }};
}

}  // namespace shatter::cli
