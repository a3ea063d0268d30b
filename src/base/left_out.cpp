#include "base/left_out.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace shatter {

void note_left_out(Warnings& warnings, std::string_view path, std::string_view what) {
  const std::string start = base_name(path) + ": left out ";
  const auto earlier = std::ranges::find_if(
      warnings, [&](const std::string& warning) { return warning.starts_with(start); });
  if (earlier == warnings.end()) {
    warnings.push_back(start + std::string(what));
  } else if (earlier->find(what, start.size()) == std::string::npos) {
    earlier->append("; ").append(what);
  }
}

std::string named_few(std::string_view kind, std::span<const std::string> names) {
  constexpr std::size_t most = 8;
  std::string list = fmt::format("the {}{} ", kind, names.size() == 1 ? "" : "s");
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
    list += excerpt(names[i]);
  }
  if (names.size() > most) list += fmt::format(" and {} more", names.size() - most);
  return list;
}

}  // namespace shatter
