#include <algorithm>

#include "arguments.h"
#include "console.h"
#include "drop.h"
#include "memory_guard.h"
#include "platform/processes.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "run.h"

int main(int argc, char** argv) {
  namespace cli = shatter::cli;
  bool json = false;
  try {
    shatter::prepare_process();
    const std::vector<std::string> arguments = shatter::program_arguments(argc, argv);

    // Known before parsing, so that a bad command line gets its report too.
    json = std::ranges::count(arguments, "--json") > 0;
    shatter::handle_signals(json);
    cli::guard_memory(json);

    const std::vector<cli::Command> commands = cli::all_commands();
    if (cli::is_drop(arguments)) return cli::bake_dropped(arguments, commands);
    cli::Request request = cli::parse_arguments(arguments, commands);
    if (request.command != nullptr) {
      return cli::run_and_report(request.invocation, request.command->run);
    }
    cli::print_result(request.text);
    return 0;
  } catch (...) {
    const int exit_code = cli::report_failure(json);
    if (argc == 1) shatter::hold_own_window();  // It was double-clicked, perhaps.
    return exit_code;
  }
}
