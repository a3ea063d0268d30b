#include <fmt/core.h>

#include "descriptions.h"
#include "flags.h"
#include "help.h"
#include "shatter/version.h"

namespace shatter::cli {
namespace {

std::string roff_text(std::string_view text) {
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    if (c == '\\') {
      out += "\\e";
    } else if (c == '\'') {
      out += "\\(aq";
    } else {
      out.append(c == '-' ? "\\" : "").append(1, c);
    }
  }
  return out;
}

std::string roff_item(const std::string& label, std::string_view text) {
  return fmt::format(".TP\n{}\n{}\n", label, roff_text(text));
}

std::string command_section(const Command& command) {
  std::string text =
      fmt::format(".SS {}\n{}\n", roff_text(usage_of(command)), roff_text(command.purpose));
  if (!command.operand.empty())
    text += roff_item("\\fI" + command.operand + "\\fR", command.operand_help);
  for (const Flag& flag : flags_of(command)) {
    std::string label = "\\fB" + roff_text(flag.spellings(", ")) + "\\fR";
    if (!flag.value.empty()) label += " \\fI" + roff_text(flag.value) + "\\fR";
    text += roff_item(label, flag.help);
  }
  text += ".PP\n.EX\n";
  for (const std::string& example : command.examples) text += roff_text(example) + '\n';
  return text + ".EE\n";
}

}  // namespace

std::string manual_page(const std::vector<Command>& commands) {
  std::string text = fmt::format(R"(.TH SHATTER 1 "" "shatter {}" "User Commands"
.nh
.ad l
.SH NAME
shatter \- break a mesh and bake the motion into a texture
.SH SYNOPSIS
.B shatter
.I COMMAND
.RI [ flags ]
.SH DESCRIPTION
{}
.PP
Space is right-handed with Y up.
Units are metres, seconds, kilograms, pascals and degrees.
A flag that changes the result is shorthand for a recipe key, and overrides it.
A run that fails or is interrupted leaves earlier output as it was.
.SH COMMANDS
)",
                                 version(), roff_text(program_purpose));
  for (const Command& command : commands) text += command_section(command);
  text += ".SH EXIT STATUS\n";
  for (std::size_t code = 0; code < exit_meanings.size(); ++code) {
    text += roff_item(std::to_string(code), exit_meanings[code]);
  }
  text += ".SH FILES\nUnder the prefix of the installation:\n";
  text += roff_item("\\fIshare/doc/shatter\\fR", "The manual.");
  return text + roff_item("\\fIshare/shatter\\fR",
                          "Sample models and recipes, and the JSON Schema for recipes.");
}

}  // namespace shatter::cli
