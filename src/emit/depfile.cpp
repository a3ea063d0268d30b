// Make and Ninja share escapes for only four characters. Both follow symbolic links, though, so a
// link with a plain name stands in for any other path.

#include "emit/depfile.h"

#include <algorithm>

#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"

namespace shatter {
namespace {

/// To Make these start an assignment, a command, an order-only list, a pattern and an escape.
constexpr std::string_view syntax_of_make = "=;|%\\";

/// Ninja 1.11 ends a name at each of these.
constexpr std::string_view syntax_of_ninja = "\"&'*<>?^`";

bool make_misreads(std::string_view path) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  const bool is_archive_member = path.ends_with(')') && path.find('(') != path.npos;
  return path.find_first_of(syntax_of_make) != path.npos || std::ranges::any_of(path, is_control) ||
         is_archive_member || path.starts_with('~');
}

bool needs_link(std::string_view path) {
  // Make would match other files with brackets, and takes "&:" for a group of targets.
  return make_misreads(path) || path.find_first_of(syntax_of_ninja) != path.npos ||
         path.find('[') != path.npos || path.find(": ") != path.npos || path.ends_with(':') ||
         path.ends_with(' ');
}

std::string escaped_for_make(std::string_view path) {
  std::string out;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':') out += '\\';
    if (c == '$') out += '$';
    out += c;
  }
  return out;
}

/// For a path that the user chose, and that no link can stand in for.
std::string spelt_as_given(const std::string& path, Warnings& warnings) {
  if (make_misreads(path)) {
    fail(ErrorKind::request,
         "--depfile: Make would misread the path {}; choose a name and a folder without = ; | % or "
         "\\, or give the folder by a relative path",
         excerpt(path));
  }
  if (const std::size_t at = path.find_first_of(syntax_of_ninja); at != path.npos) {
    warnings.push_back(fmt::format(
        "--depfile: Ninja may misread the {} in {}, and then bakes on every build; Make reads it",
        path[at], excerpt(path)));
  }
  return escaped_for_make(path);
}

}  // namespace

Depfile make_depfile(const std::string& path, const std::string& target,
                     const std::vector<std::string>& inputs, Warnings& warnings) {
  Depfile depfile{spelt_as_given(target, warnings) + ':'};
  std::string link_stem;

  // With a rule of its own, an input that has since been removed does not stop Make.
  std::string empty_rules;
  for (const std::string& input : inputs) {
    std::string name = escaped_for_make(input);
    if (needs_link(input)) {
      if (link_stem.empty()) link_stem = spelt_as_given(path, warnings);
      const std::string suffix = '.' + hash_of(input) + ".link";
      depfile.links.emplace_back(path + suffix, input);
      name = link_stem + suffix;
    }
    depfile.text += " \\\n  " + name;
    if (&input != &inputs.front() || needs_link(input)) empty_rules += '\n' + name + ":\n";
  }
  depfile.text += '\n' + empty_rules;
  return depfile;
}

}  // namespace shatter
