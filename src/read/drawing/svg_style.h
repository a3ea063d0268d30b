#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// "path" for "svg:path".
[[nodiscard]] inline std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

/// An element's own properties, by name, in lower case.
using SvgProperties = std::map<std::string, std::string, std::less<>>;

/// The style sheets of a drawing. Selectors may use types, classes and ids, and descend.
class SvgStyles {
 public:
  void add_sheet(std::string_view text);

  /// From its attributes, then the sheets, then its `style`; "!important" outweighs that order.
  [[nodiscard]] SvgProperties properties_of(const pugi::xml_node& node) const;

  /// How many selectors each element is tried against.
  [[nodiscard]] std::size_t size() const { return rules_.size(); }

  /// Whether a rule was passed over, because its selector is of another kind.
  [[nodiscard]] bool has_unread_rules() const { return has_unread_rules_; }

 private:
  struct Step {
    std::vector<std::string> tests;  ///< Such as "path", ".crack" and "#top".
    bool is_child = false;           ///< Of the step before, and not merely below it.
  };
  struct Rule {
    std::vector<Step> steps;
    int specificity = 0;
    std::string declarations;
  };

  void add_rule(std::string_view selector, std::string_view declarations);
  [[nodiscard]] static bool matches(const Rule& rule, pugi::xml_node node);

  std::vector<Rule> rules_;  ///< The weakest first.
  bool has_unread_rules_ = false;
};

}  // namespace shatter
