#include "read/mesh/choose_objects.h"

#include <algorithm>

#include "base/text.h"
#include "base/wildcards.h"

namespace shatter {
namespace {

std::string list_of_objects(std::span<const std::string> objects) {
  constexpr std::size_t most = 20;
  std::string list;
  std::size_t named = 0;
  for (const std::string& name : objects) {
    if (name.empty() || ++named > most) continue;
    list += named > 1 ? ", " : "it has ";
    list += excerpt(name);
  }
  if (named > most) list += fmt::format(" and {} more", named - most);
  return named == 0 ? "it names no objects" : list;
}

}  // namespace

std::vector<bool> choose_objects(std::span<const std::string> objects,
                                 std::span<const std::vector<std::string>> parents,
                                 std::span<const std::string> patterns, std::string_view path) {
  std::vector<bool> chosen(objects.size());
  for (const std::string& pattern : patterns) {
    const auto matches = [&](const std::string& name) { return fits_wildcards(pattern, name); };
    bool any = false;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (matches(objects[i]) ||
          (i < parents.size() && std::any_of(parents[i].begin(), parents[i].end(), matches))) {
        chosen[i] = true;
        any = true;
      }
    }
    if (!any) {
      fail(ErrorKind::request, "{}: no object is named {}; {}", path, excerpt(pattern),
           list_of_objects(objects));
    }
  }
  return chosen;
}

}  // namespace shatter
