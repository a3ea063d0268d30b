#include "read/paths.h"

#include <algorithm>
#include <filesystem>

#include "read/text.h"

namespace shatter {
namespace {

std::string with_slashes(std::string_view path) {
  std::string plain(path);
  std::replace(plain.begin(), plain.end(), '\\', '/');
  return plain;
}

/// `relative`, respelt to match what is in the folder of `referrer` but for letter case.
std::string match_letter_case(std::string_view referrer, std::string_view relative) {
  namespace fs = std::filesystem;
  std::string matched;
  while (!relative.empty()) {
    std::string name(take_until(relative, '/'));
    std::error_code error;
    if (!fs::exists(path_beside(referrer, matched + name), error)) {
      std::string best;
      for (fs::directory_iterator entry(path_beside(referrer, matched + "."), error);
           !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string other = entry->path().filename().string();
        if (lower_case(other) == lower_case(name)) best = std::max(best, other);
      }
      if (!best.empty()) name = best;
    }
    matched += relative.empty() ? name : name + "/";
  }
  return matched;
}

}  // namespace

std::string base_name(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string stem_of(std::string_view path) {
  const std::string name = base_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension_of(std::string_view path) {
  const std::string name = base_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 || dot == std::string::npos ? "" : lower_case(name.substr(dot + 1));
}

std::string path_beside(std::string_view referrer, std::string_view reference) {
  std::string plain = with_slashes(reference);
  if (plain.starts_with('/')) return plain;
  while (plain.starts_with("./")) plain.erase(0, plain.find_first_not_of('/', 1));
  return std::string(referrer.substr(0, referrer.rfind('/') + 1)) + plain;
}

std::optional<ReferencedFile> read_referenced(InputFiles& files, std::string_view referrer,
                                              std::string_view reference) {
  const auto load = [&](const std::string& path) -> std::optional<ReferencedFile> {
    // A model must not be able to make us wait on a pipe or a terminal.
    std::error_code error;
    if (std::filesystem::is_other(path, error)) return std::nullopt;
    auto bytes = files.read_if_usable(path);
    if (!bytes) return std::nullopt;
    return ReferencedFile{path, std::move(*bytes)};
  };
  if (auto file = load(path_beside(referrer, reference))) return file;

  const std::string plain = with_slashes(reference);
  std::vector<std::string> guesses;
  for (std::string_view end = plain; !end.empty(); take_until(end, '/')) {
    if (!end.starts_with('/')) guesses.emplace_back(end);
  }
  guesses.push_back("textures/" + base_name(plain));
  for (const std::string& guess : guesses) {
    const std::string path = path_beside(referrer, match_letter_case(referrer, guess));
    std::error_code error;
    if (!std::filesystem::exists(path, error)) continue;
    if (auto file = load(path)) return file;
  }
  return std::nullopt;
}

}  // namespace shatter
