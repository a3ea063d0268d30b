#include "flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "recipe/key_value.h"
#include "recipe/recipe_keys.h"

namespace shatter::cli {
namespace {

bool offers(const Command& command, const std::string& key) {
  return std::ranges::any_of(command.recipe_keys, [&](const std::string& offered) {
    return key == offered || key.starts_with(offered + '.');
  });
}

Flag flag_for(const KeyNode& key, Flag::Target target) {
  const KeyFacts& facts = key.facts;
  Flag flag{facts.flag, facts.flag_value, facts.help, target, key.path};
  flag.words = facts.words;
  flag.gathers = facts.lengths == std::vector<std::size_t>{0};
  const bool is_switch = facts.type == KeyFacts::Type::boolean && flag.value.empty();
  if (flag.value.empty() && !is_switch) flag.value = "VALUE";

  if (facts.words.size() > 1) {
    flag.help += fmt::format(" {} of {}.", flag.gathers ? "Any" : "One", listed(facts.words));
  }
  if (!facts.unit.empty() && facts.flag_value != "METRES")
    flag.help += fmt::format(" In {}.", facts.unit);
  const std::string initial = default_text(key);
  if (!initial.empty() && !is_switch) flag.help += fmt::format(" Default: {}.", initial);
  return flag;
}

void add_flag(std::vector<Flag>& flags, const KeyNode& key, Flag::Target target) {
  if (key.facts.flag.empty() || std::ranges::count(flags, key.facts.flag, &Flag::name) > 0) return;
  flags.push_back(flag_for(key, target));
}

/// These set keys of whichever [[force]] is the first explosion, so no one key can carry them.
void add_explosion_flags(std::vector<Flag>& flags) {
  flags.push_back({"--explode", "SPEED",
                   "Speed of the fastest shard in the first explosion, which is added at time 0 if "
                   "there is none. In m/s. Default: for a mesh, a blast that suits its size.",
                   Flag::Target::recipe, "force.<explosion>.speed"});
  flags.push_back({"--explode-at", "X,Y,Z",
                   "Centre of that explosion. In m. Default: a little below the centre of mass.",
                   Flag::Target::recipe, "force.<explosion>.at"});
}

}  // namespace

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags;
  if (command.takes_out) {
    flags.push_back({.name = "--out",
                     .value = "DIR",
                     .help = "Output folder, created if missing. Default: out.",
                     .key = "out",
                     .letter = "-o"});
  }
  if (command.own_flags) {
    // Own flags are single values, so listing them leaves the options as they are.
    Keys keys;
    command.own_flags(keys);
    for (const KeyNode& key : key_tree(keys)) add_flag(flags, key, Flag::Target::command);
  }
  for_each_key(recipe_key_tree(), [&](const KeyNode& key) {
    if (!offers(command, key.path)) return;
    if (key.path == "force") add_explosion_flags(flags);
    add_flag(flags, key, Flag::Target::recipe);
  });
  if (!command.recipe_keys.empty()) {
    flags.push_back({"--set", "KEY=VALUE", "Sets any recipe key, such as fracture.0.shards=12.",
                     Flag::Target::recipe});
  }
  flags.push_back({.name = "--threads",
                   .value = "N",
                   .help = "Threads to use. Default: all cores.",
                   .key = "threads"});
  flags.push_back({.name = "--json",
                   .help = "Prints one JSON report on stdout, and nothing else there.",
                   .key = "json"});
  flags.push_back({.name = "--quiet", .help = "Prints no progress or summary.", .key = "quiet"});
  return flags;
}

}  // namespace shatter::cli
