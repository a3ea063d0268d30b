#include "platform/windows_names.h"

#include <algorithm>

#include "base/fail.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/files.h"

namespace shatter {
namespace {

/// Whatever extension follows, as in "con.obj".
bool names_a_device(std::string_view name) {
  const std::string stem = lower_case(trimmed(take_until(name, '.')));
  for (const char* device : {"con", "prn", "aux", "nul", "conin$", "conout$"}) {
    if (stem == device) return true;
  }
  if (!stem.starts_with("com") && !stem.starts_with("lpt")) return false;
  const std::string number = stem.substr(3);
  return (number.size() == 1 && number >= "1" && number <= "9") || number == "¹" || number == "²" ||
         number == "³";
}

/// `text` without its first letter, of however many bytes.
std::string_view after_letter(std::string_view text) {
  do {
    text.remove_prefix(1);
  } while (!text.empty() && (text.front() & 0xc0) == 0x80);
  return text;
}

bool matches_name(std::string_view pattern, std::string_view name) {
  // On a mismatch only the last star need take one letter more.
  bool has_star = false;
  std::string_view pattern_after_star, name_after_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      has_star = true;
      pattern = pattern_after_star = pattern.substr(1);
      name_after_star = name;
    } else if (pattern.starts_with('?') || pattern.starts_with(name.front())) {
      name = pattern.starts_with('?') ? after_letter(name) : name.substr(1);
      pattern.remove_prefix(1);
    } else if (has_star) {
      pattern = pattern_after_star;
      name = name_after_star = after_letter(name_after_star);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == pattern.npos;
}

}  // namespace

std::string fault_in_windows_path(std::string_view path) {
  const std::string plain = with_slashes(path);
  std::string_view rest = plain;
  if (rest.find(':') == 1) rest.remove_prefix(2);
  while (!rest.empty()) {
    const std::string_view name = take_until(rest, '/');
    if (name == "." || name == "..") continue;
    if (names_a_device(name)) return fmt::format("Windows keeps {} for a device", excerpt(name));
    if (const std::size_t at = name.find_first_of("<>:\"|?*"); at != name.npos) {
      return fmt::format("Windows allows no {} in a name", name[at]);
    }
    if (name.ends_with('.') || name.ends_with(' ')) {
      return "Windows allows no dot or space at the end of a name";
    }
  }
  return "";
}

std::vector<std::string> matching_paths(std::string_view pattern) {
  const std::size_t wild = pattern.find_first_of("*?");
  if (wild == pattern.npos) {
    if (kind_of_file(std::string(pattern)) == FileKind::missing) return {};
    return {std::string(pattern)};
  }
  const std::size_t start = pattern.find_last_of("/:", wild) + 1;
  const std::size_t end = std::min(pattern.find('/', wild), pattern.size());
  const std::string folder(pattern.substr(0, start));
  const std::string wanted = caseless(pattern.substr(start, end - start));
  std::vector<std::string> paths;
  for (const std::string& name : names_in(folder + ".")) {
    if (name.starts_with('.') && !wanted.starts_with('.')) continue;
    if (!matches_name(wanted, caseless(name))) continue;
    const std::vector<std::string> below =
        end == pattern.size() ? std::vector{folder + name}
                              : matching_paths(folder + name + std::string(pattern.substr(end)));
    paths.insert(paths.end(), below.begin(), below.end());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string quoted_argument(std::string_view argument) {
  // Backslashes are doubled only before a quote, and the closing quote is one.
  std::string word = "\"";
  std::size_t backslashes = 0;
  for (const char c : argument) {
    if (c == '"') word.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    word += c;
  }
  return word.append(backslashes, '\\') + '"';
}

}  // namespace shatter
