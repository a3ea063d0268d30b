#include "arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

#include "base/text.h"
#include "flags.h"
#include "help.h"
#include "platform/places.h"
#include "recipe/key_value.h"
#include "recipe/store.h"
#include "shatter/version.h"

namespace shatter::cli {
namespace {

constexpr int max_threads = 1024;

/// A flag as it was given.
struct Use {
  const Flag* flag = nullptr;
  std::string text;
};

const Command& command_named(const std::string& name, const std::vector<Command>& commands) {
  Words names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) {
    fail(ErrorKind::request, "the command comes before {}; see shatter --help", excerpt(name));
  }
  if (name.find('.') != std::string::npos) {
    fail(ErrorKind::request, "{} is not a command; try shatter bake {}", excerpt(name), name);
  }
  fail(ErrorKind::request, "unknown command {}; the nearest is \"{}\". See shatter --help",
       excerpt(name), nearest(name, names));
}

[[noreturn]] void refuse_flag(std::string_view given, const Command& command,
                              const std::vector<Flag>& flags) {
  Words names;
  for (const Flag& flag : flags) names.push_back(flag.name.substr(2));
  given = take_until(given, '=');
  for (const Command& other : all_commands()) {
    if (std::ranges::count(flags_of(other), given, &Flag::name) == 0) continue;
    fail(ErrorKind::request, "{} is a flag of {}, not of {}. See shatter {} --help", given,
         other.name, command.name, command.name);
  }
  const std::string_view bare = given.substr(std::min(given.find_first_not_of('-'), given.size()));
  fail(ErrorKind::request, "{} has no flag {}; the nearest is --{}. See shatter {} --help",
       command.name, excerpt(given), nearest(bare, names), command.name);
}

/// CLI11 only splits the arguments. Values stay text, for the keys to check as they do a recipe's.
std::vector<Use> split_arguments(std::vector<std::string> arguments, const Command& command,
                                 const std::vector<Flag>& flags,
                                 std::vector<std::string>& operands) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.allow_windows_style_options(false);
  std::map<const CLI::Option*, const Flag*> flag_of;
  for (const Flag& flag : flags) {
    const std::string names = flag.spellings(",");
    CLI::Option* option =
        flag.value.empty() ? app.add_flag(names) : app.add_option(names)->type_name(flag.value);
    flag_of[option->take_all()] = &flag;
  }
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Error& error) {
    fail(ErrorKind::request, "{}. See shatter {} --help", error.what(), command.name);
  }

  bool flags_ended = false;
  for (const std::string& rest : app.remaining()) {
    if (!flags_ended && rest == "--") {
      flags_ended = true;
    } else if (!flags_ended && rest.starts_with('-') && (rest.size() < 2 || !is_digit(rest[1]))) {
      refuse_flag(rest, command, flags);
    } else {
      for (std::string& path : paths_of_operand(rest)) operands.push_back(std::move(path));
    }
  }

  std::vector<Use> uses;
  std::map<const CLI::Option*, std::size_t> seen;
  for (const CLI::Option* option : app.parse_order()) {
    const Flag& flag = *flag_of.at(option);
    const std::string& text = option->results().at(seen[option]++);
    if (text.starts_with("--"))
      fail(ErrorKind::request, "{} needs {}, not {}", flag.name, flag.value, excerpt(text));
    const auto earlier = std::ranges::find(uses, &flag, &Use::flag);
    if (flag.gathers && earlier != uses.end()) {
      earlier->text += ',' + text;
    } else {
      uses.push_back({&flag, text});
    }
  }
  return uses;
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  if (operands.empty() && !command.operand.empty() && command.operands == Command::Operands::one) {
    fail(ErrorKind::request, "{} needs {}. {} See shatter {} --help", command.name, command.operand,
         command.operand_help, command.name);
  }
  if (std::ranges::count(operands, "") > 0)
    fail(ErrorKind::request, "{} was given an empty argument", command.name);
  const std::size_t most = command.operand.empty() ? 0 : 1;
  if (operands.size() > most && command.operands != Command::Operands::any) {
    fail(ErrorKind::request,
         "{} did not expect {}. Quote a path that has spaces, and write a vector as 1,2,3",
         command.name, excerpt(operands[most]));
  }
}

Invocation invocation_of(const Command& command, const std::vector<std::string>& arguments) {
  Invocation call;
  const std::vector<Flag> flags = flags_of(command);
  std::map<Flag::Target, Overrides> given;
  for (const auto& [flag, text] : split_arguments(arguments, command, flags, call.operands)) {
    given[flag->target].push_back(flag->key.empty() ? parse_setting(text)
                                                    : Override{flag->key, text, flag->name});
  }
  call.overrides = given[Flag::Target::recipe];

  Keys common;
  common.path("out", call.out, "");
  common.add("threads", call.threads, "").range(1, max_threads);
  common.add("json", call.json, "");
  common.add("quiet", call.quiet, "");
  store(common, {}, given[Flag::Target::invocation]);
  check_operands(command, call.operands);
  if (command.own_flags) {
    Keys own;
    command.own_flags(own);
    store(own, {}, given[Flag::Target::command]);
  }
  return call;
}

bool asks_for_help(const std::string& argument) { return argument == "--help" || argument == "-h"; }

}  // namespace

Request parse_arguments(const std::vector<std::string>& arguments,
                        const std::vector<Command>& commands) {
  if (arguments.empty())
    fail(ErrorKind::request, "no command was given\n\n{}", program_help(commands));
  const std::string& first = arguments.front();
  const std::vector<std::string> rest(arguments.begin() + 1, arguments.end());
  if (first == "--version") return {.text = fmt::format("shatter {}\n", version())};
  if (first == "help" && !rest.empty())
    return {.text = command_help(command_named(rest.front(), commands))};
  if (first == "help" || asks_for_help(first)) return {.text = program_help(commands)};

  const Command& command = command_named(first, commands);
  if (std::any_of(rest.begin(), std::ranges::find(rest, "--"), asks_for_help)) {
    return {.text = command_help(command)};
  }
  return {.command = &command, .invocation = invocation_of(command, rest)};
}

}  // namespace shatter::cli
