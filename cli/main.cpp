#include <algorithm>

#include "arguments.h"
#include "console.h"
#include "platform/signals.h"
#include "run.h"

int main(int argc, char** argv) {
  namespace cli = shatter::cli;
  bool json = false;
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);

    // Known before parsing, so that a bad command line gets its report too.
    json = std::ranges::count(arguments, "--json") > 0;
    shatter::handle_signals(json);

    const std::vector<cli::Command> commands = cli::all_commands();
    cli::Request request = cli::parse_arguments(arguments, commands);
    if (request.command != nullptr) {
      return cli::run_and_report(request.invocation, request.command->run);
    }
    cli::print_result(request.text);
    return 0;
  } catch (...) {
    return cli::report_failure(json);
  }
}
