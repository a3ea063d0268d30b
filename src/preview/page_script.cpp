#include "preview/page_script.h"

#include <set>

#include "base/paths.h"
#include "base/text.h"

namespace shatter {
namespace {

void add_module(EmbeddedFolder folder, const std::string& name, std::set<const char*>& added,
                std::string& script) {
  std::string_view text = folder(name);
  if (!added.insert(text.data()).second) return;
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    if (!line.starts_with("import ")) {
      script.append(line).push_back('\n');
      continue;
    }
    take_until(line, '"');
    const std::string_view path = take_until(line, '"');
    add_module(path.starts_with("../viewer/") ? viewer_file : folder, base_name(path), added,
               script);
  }
}

}  // namespace

std::string page_script(EmbeddedFolder folder, std::string_view entry) {
  std::set<const char*> added;
  std::string script;
  add_module(folder, std::string(entry), added, script);
  return script;
}

}  // namespace shatter
