#include "read/animation/choose_takes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/paths.h"

namespace shatter {
namespace {

constexpr std::string_view unnamed_clip = "break";

/// Blender's FBX exporter plays every action on every object, and calls each "object|action".
std::string_view action_name(std::string_view name) { return name.substr(name.rfind('|') + 1); }

/// Blender gives each object an action of its own, such as "CubeAction" or "Action.003", and
/// exports each as an animation, although they were made to play together.
bool is_object_action(const ListedAnimation& animation) {
  const std::string_view name = action_name(animation.name);
  const std::size_t word = name.rfind("Action");
  return animation.nodes.size() == 1 &&
         (name.empty() ||
          (word != name.npos && name.find_first_not_of("._0123456789", word + 6) == name.npos));
}

/// The animations to play together, if the file has such. `crossed` gets those that put one
/// object's action on another.
std::vector<Index> object_actions(const Rig& rig, std::set<Index>& crossed) {
  std::map<Index, std::vector<Index>> by_node;
  for (Index i = 0; i < rig.animations.size(); ++i) {
    if (is_object_action(rig.animations[i])) by_node[rig.animations[i].nodes[0]].push_back(i);
  }
  if (by_node.size() < 2) return {};
  const std::set<std::string_view> node_names(rig.node_names.begin(), rig.node_names.end());
  std::vector<Index> together;
  for (auto& [node, actions] : by_node) {
    const std::string_view own_name = rig.node_names[node];
    const auto is_anothers = [&](Index i) {
      const std::string_view name = action_name(rig.animations[i].name);
      const std::string_view owner = name.substr(0, name.rfind("Action"));
      return name != rig.animations[i].name && owner != own_name && node_names.contains(owner);
    };
    const auto others =
        std::stable_partition(actions.begin(), actions.end(), std::not_fn(is_anothers));
    if (others - actions.begin() == 1) crossed.insert(others, actions.end());
    if (actions.size() == 1 || others - actions.begin() == 1) together.push_back(actions[0]);
  }
  return together;
}

std::vector<ChosenTake> all_takes(const Rig& rig, std::optional<bool> merge,
                                  const std::string& path, Warnings& warnings) {
  std::vector<Index> together;
  std::set<Index> taken;
  if (!merge) together = object_actions(rig, taken);
  if (merge == true) {
    together.resize(rig.animations.size());
    std::iota(together.begin(), together.end(), Index{0});
  }
  if (!taken.empty()) {
    warnings.push_back(fmt::format(
        "{}: {} takes that play one object's action on another are left out; export without All "
        "Actions, or set convert.merge = false",
        base_name(path), taken.size()));
  }
  const auto is_crossed = [](const ListedAnimation& take) {
    return is_object_action(take) && action_name(take.name) != take.name;
  };
  if (!merge && together.empty() && std::ranges::count_if(rig.animations, is_crossed) > 3) {
    warnings.push_back(
        fmt::format("{} has a take for each action of each object, and each becomes a clip; for "
                    "one clip of them all, export without All Actions",
                    base_name(path)));
  }
  taken.insert(together.begin(), together.end());

  std::vector<ChosenTake> takes;
  std::set<std::string> names;
  const auto add = [&](std::string_view given, std::vector<Index> animations) {
    const std::string stem(given.empty() ? unnamed_clip : given);
    std::string name = stem;
    for (std::size_t n = takes.size() + 1; !names.insert(name).second; ++n) {
      name = fmt::format("{}_{}", stem, n);
    }
    takes.push_back({name, std::move(animations)});
  };
  if (!together.empty()) add("", together);
  for (Index i = 0; i < rig.animations.size(); ++i) {
    if (!taken.contains(i)) add(rig.animations[i].name, {i});
  }
  return takes;
}

}  // namespace

std::vector<ChosenTake> choose_takes(const Rig& rig, const AnimationOptions& options,
                                     const std::string& path, Warnings& warnings) {
  std::vector<ChosenTake> takes = all_takes(rig, options.merge, path, warnings);
  const auto named = [&](const std::string& name) {
    const auto found = std::ranges::find(takes, name, &ChosenTake::name);
    if (found != takes.end()) return *found;
    constexpr std::size_t most_listed = 12;
    std::vector<std::string> names;
    names.reserve(takes.size());
    for (const ChosenTake& take : takes) names.push_back(excerpt(take.name));
    if (names.size() > most_listed) names.resize(most_listed), names.emplace_back("...");
    fail(ErrorKind::request, "{} has no animation named {}; it has {}", path, excerpt(name),
         fmt::join(names, ", "));
  };
  for (const std::string& name : options.loops) (void)named(name);
  if (options.clips.empty()) return takes;
  std::vector<ChosenTake> chosen;
  for (const std::string& name : options.clips) {
    if (std::ranges::count(chosen, name, &ChosenTake::name) == 0) chosen.push_back(named(name));
  }
  return chosen;
}

}  // namespace shatter
