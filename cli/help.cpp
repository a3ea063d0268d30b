#include "help.h"

#include "base/text.h"
#include "flags.h"

namespace shatter::cli {
namespace {

constexpr std::size_t help_width = 100;

/// `label` in a column `indent` wide, and `text` wrapped beside it.
std::string help_row(const std::string& label, std::string_view text, std::size_t indent) {
  std::string out;
  std::string line = "  " + label;
  for (const std::string_view word : words_of(text)) {
    const bool label_overflows =
        out.empty() && line.size() == label.size() + 2 && line.size() >= indent;
    if (label_overflows || line.size() + 1 + word.size() > help_width)
      out += std::exchange(line, "") + '\n';
    line.resize(std::max(line.size(), indent), ' ');
    line.append(" ").append(word);
  }
  return out + line + '\n';
}

}  // namespace

std::string usage_of(const Command& command) {
  std::string operand = command.operand;
  if (command.operands == Command::Operands::at_most_one) operand = '[' + operand + ']';
  if (command.operands == Command::Operands::any) operand += "...";
  return fmt::format("shatter {}{}{} [flags]", command.name, operand.empty() ? "" : " ", operand);
}

std::string program_help(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      "{}\n\nUsage: shatter COMMAND [flags]\n       shatter COMMAND --help\n       shatter "
      "--version\n\nCommands:\n",
      program_purpose);
  for (const Command& command : commands) text += help_row(command.name, command.purpose, 12);
  text += "\nExamples:\n";
  for (const Command& command : commands) {
    if (!command.examples.empty()) text += "  " + command.examples.front() + '\n';
  }
  text += "\nExit codes:\n";
  for (std::size_t code = 0; code < exit_meanings.size(); ++code) {
    text += help_row(std::to_string(code), exit_meanings[code], 4);
  }
  return text;
}

std::string command_help(const Command& command) {
  constexpr std::size_t indent = 26;
  std::string text = fmt::format("{}\n\nUsage: {}\n", command.purpose, usage_of(command));
  if (!command.operand.empty())
    text += '\n' + help_row(command.operand, command.operand_help, indent);
  text += "\nFlags:\n";
  for (const Flag& flag : flags_of(command)) {
    const std::string names = flag.spellings(", ");
    text += help_row(flag.value.empty() ? names : names + ' ' + flag.value, flag.help, indent);
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + '\n';
  return text;
}

}  // namespace shatter::cli
