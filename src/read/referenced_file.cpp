#include "read/referenced_file.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "platform/file_calls.h"

namespace shatter {
namespace {

/// `relative`, respelt to match what is in the folder of `referrer` but for letter case.
std::string match_letter_case(std::string_view referrer, std::string_view relative) {
  std::string matched;
  while (!relative.empty()) {
    std::string name(take_until(relative, '/'));
    if (has_windows_names ||
        kind_of_file(path_beside(referrer, matched + name)) == FileKind::missing) {
      std::vector<std::string> alike = names_in(path_beside(referrer, matched + "."));
      const std::string wanted = caseless(name);
      std::erase_if(alike, [&](const std::string& other) { return caseless(other) != wanted; });
      if (!alike.empty() && std::ranges::count(alike, name) == 0) name = std::ranges::max(alike);
    }
    matched += relative.empty() ? name : name + "/";
  }
  return matched;
}

}  // namespace

std::optional<ReferencedFile> read_referenced(InputFiles& files, std::string_view referrer,
                                              std::string_view reference) {
  const auto load = [&](const std::string& path) -> std::optional<ReferencedFile> {
    // A model must not be able to make us wait on a pipe or a terminal.
    if (kind_of_file(path) == FileKind::other) return std::nullopt;
    auto bytes = files.read_if_usable(path);
    if (!bytes) return std::nullopt;
    return ReferencedFile{path, std::move(*bytes)};
  };
  // Windows would open it in any letter case, but the manifest must name it as it does on Linux.
  const std::string plain = with_slashes(reference);
  const bool respells = has_windows_names && !is_rooted(plain);
  if (auto file =
          load(path_beside(referrer, respells ? match_letter_case(referrer, plain) : plain)))
    return file;

  std::vector<std::string> guesses;
  for (std::string_view end = plain; !end.empty(); take_until(end, '/')) {
    if (!end.starts_with('/')) guesses.emplace_back(end);
  }
  guesses.push_back("textures/" + base_name(plain));
  for (const std::string& guess : guesses) {
    const std::string path = path_beside(referrer, match_letter_case(referrer, guess));
    if (auto file = load(path)) return file;
  }
  return std::nullopt;
}

}  // namespace shatter
