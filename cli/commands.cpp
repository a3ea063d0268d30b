#include "command.h"

namespace shatter::cli {

// Each is defined in the file of its name.
Command bake_command();
Command fracture_command();
Command convert_command();
Command verify_command();
Command batch_command();
Command stress_command();
Command inspect_command();
Command sample_command();
Command preview_command();
Command pattern_command();
Command init_command();
Command studio_command();

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(bake_command());
  commands.push_back(studio_command());
  commands.push_back(fracture_command());
  commands.push_back(convert_command());
  commands.push_back(stress_command());
  commands.push_back(inspect_command());
  commands.push_back(sample_command());
  commands.push_back(preview_command());
  commands.push_back(pattern_command());
  commands.push_back(init_command());
  commands.push_back(verify_command());
  commands.push_back(batch_command());
  return commands;
}

}  // namespace shatter::cli
