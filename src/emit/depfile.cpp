#include "emit/depfile.h"

#include "base/fail.h"
#include "base/text.h"

namespace shatter {
namespace {

std::string escaped_for_make(const std::string& path) {
  if (path.find_first_of("\n\r\t") != std::string::npos) {
    fail(ErrorKind::request, "--depfile: Make has no way to spell the path {}; rename it",
         excerpt(path));
  }
  std::string out;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':') out += '\\';
    if (c == '$') out += '$';
    out += c;
  }
  return out;
}

}  // namespace

std::string depfile_text(const std::string& target, const std::vector<InputRecord>& inputs) {
  std::string rule = escaped_for_make(target) + ':';

  // With a rule of its own, an input that has since been removed does not stop Make.
  std::string empty_rules;
  for (const InputRecord& input : inputs) {
    if (!input.found()) continue;
    const std::string path = escaped_for_make(input.path);
    rule += " \\\n  " + path;
    if (&input != &inputs.front()) empty_rules += '\n' + path + ":\n";
  }
  return rule + '\n' + empty_rules;
}

}  // namespace shatter
