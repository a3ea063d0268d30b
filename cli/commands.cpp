#include "command.h"

namespace shatter::cli {

// Each is defined in the file of its name.

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  return commands;
}

}  // namespace shatter::cli
