#include <fmt/core.h>

#include "descriptions.h"
#include "flags.h"

namespace shatter::cli {
namespace {

std::string spaced(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

/// The first sentence, without the characters that a shell's completion language reserves.
std::string completion_hint(const std::string& help) {
  std::string hint = help.substr(0, help.find(". "));
  if (hint.ends_with('.')) hint.pop_back();
  std::erase_if(hint, [](char c) {
    return std::string_view("'\"`[]:\\$").find(c) != std::string_view::npos;
  });
  return hint;
}

bool takes_file(const Flag& flag) {
  return flag.value == "FILE" || flag.value == "DIR" || flag.value == "MESH";
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::string values;
  std::string flags;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> own{"--help"};
    for (const Flag& flag : flags_of(command)) {
      own.push_back(flag.name);
      if (flag.words.empty()) continue;
      values +=
          fmt::format("    '{} {}') words='{}' ;;\n", command.name, flag.name, spaced(flag.words));
    }
    flags += fmt::format("    {}) flags='{}' ;;\n", command.name, spaced(own));
  }
  return fmt::format(R"script(# Bash completion for shatter.
_shatter() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words='' flags='' chosen=''
  case ${{COMP_WORDS[1]}} in
{}  esac
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}  esac
  [[ $current == -* ]] && words=$flags
  [[ $COMP_CWORD -eq 1 ]] && words='{} --help --version'
  [[ $current == *,* ]] && chosen=${{current%,*}},
  mapfile -t COMPREPLY < <(compgen -P "$chosen" -W "$words" -- "${{current##*,}}")
}}
complete -o default -F _shatter shatter
)script",
                     flags, values, spaced(names));
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format(" \\\n    '{}[{}]'", command.name, completion_hint(command.purpose));
    cases += fmt::format("  {})\n    _arguments", command.name);
    for (const Flag& flag : flags_of(command)) {
      const std::string action = takes_file(flag)     ? "_files"
                                 : flag.words.empty() ? " "
                                                      : '(' + spaced(flag.words) + ')';
      const std::string value =
          flag.value.empty() ? "" : fmt::format(":{}:{}", completion_hint(flag.value), action);
      cases += fmt::format(" \\\n      '*{}[{}]{}'", flag.name, completion_hint(flag.help), value);
    }
    cases += " \\\n      '*:file:_files' ;;\n";
  }
  return fmt::format(
      "#compdef shatter\nif (( CURRENT == 2 )); then\n  _values command{}\n  return\nfi\n"
      "shift words\n(( CURRENT-- ))\ncase $words[1] in\n{}esac\n",
      names, cases);
}

std::string fish_completion(const std::vector<Command>& commands) {
  std::string text = "# Fish completion for shatter.\n";
  for (const Command& command : commands) {
    text += fmt::format("complete -c shatter -f -n __fish_use_subcommand -a {} -d '{}'\n",
                        command.name, completion_hint(command.purpose));
    for (const Flag& flag : flags_of(command)) {
      const std::string value = takes_file(flag)     ? " -r"
                                : flag.value.empty() ? ""
                                                     : " -x -a '" + spaced(flag.words) + '\'';
      text +=
          fmt::format("complete -c shatter -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n",
                      command.name, flag.name.substr(2), value, completion_hint(flag.help));
    }
  }
  return text;
}

}  // namespace shatter::cli
