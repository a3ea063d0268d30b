#include "read/drawing/svg_style.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace shatter {
namespace {

/// Those that decide where a shape is and whether it shows.
constexpr auto svg_property_names = std::to_array<std::string_view>(
    {"clip-path", "display", "fill", "fill-opacity", "mask", "opacity", "rotate", "scale", "stroke",
     "stroke-opacity", "stroke-width", "transform", "transform-box", "transform-origin",
     "translate", "visibility"});

std::string without_comments(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t start = std::min(text.find("/*"), text.size());
    plain += text.substr(0, start);
    const std::size_t end = text.find("*/", start + 2);
    text = end == text.npos ? "" : text.substr(end + 2);
  }
  return plain;
}

/// Calls `visit(name, value, is_important)` for each declaration of a property that matters.
template <typename Visit>
void for_each_declaration(std::string_view declarations, Visit visit) {
  while (!declarations.empty()) {
    std::string_view value = take_until(declarations, ';');
    const std::string name = lower_case(trimmed(take_until(value, ':')));
    if (std::ranges::count(svg_property_names, name) == 0) continue;
    const std::size_t mark = value.find('!');
    visit(name, lower_case(trimmed(value.substr(0, mark))), mark != value.npos);
  }
}

bool passes(std::string_view test, const pugi::xml_node& node) {
  if (test.starts_with('#')) return test.substr(1) == node.attribute("id").value();
  if (!test.starts_with('.')) return test == "*" || test == without_prefix(node.name());
  for (std::string_view classes = node.attribute("class").value(); !classes.empty();) {
    if (take_word(classes) == test.substr(1)) return true;
  }
  return false;
}

}  // namespace

void SvgStyles::add_rule(std::string_view selector, std::string_view declarations) {
  if (selector.find_first_of("[:+~") != selector.npos) {
    has_unread_rules_ = true;
    return;
  }
  Rule rule{.declarations = std::string(declarations)};
  for (bool is_first = true; !selector.empty(); is_first = false) {
    bool is_child = !is_first;
    for (std::string_view word : words_of(take_until(selector, '>'))) {
      Step& step = rule.steps.emplace_back(Step{.is_child = std::exchange(is_child, false)});
      while (!word.empty()) {
        const std::string_view test = word.substr(0, word.find_first_of(".#", 1));
        word.remove_prefix(test.size());
        step.tests.emplace_back(test);
        constexpr int of_class = 1 << 8, of_id = 1 << 16, most = 1 << 30;
        const int weight = test[0] == '#' ? of_id : test[0] == '.' ? of_class : test != "*";
        rule.specificity = std::min(rule.specificity + weight, most);
      }
    }
  }
  if (!rule.steps.empty()) rules_.push_back(std::move(rule));
}

void SvgStyles::add_sheet(std::string_view text) {
  const std::string plain = without_comments(text);
  for (std::string_view rest = plain; !rest.empty();) {
    std::string_view selectors = take_until(rest, '{');
    selectors = trimmed(selectors.substr(selectors.rfind(';') + 1));  // After an @import.
    std::size_t end = 0;
    for (int depth = 1; end < rest.size() && depth > 0; ++end) {
      depth += rest[end] == '{' ? 1 : rest[end] == '}' ? -1 : 0;
    }
    const std::string_view block = rest.substr(0, end > 0 ? end - 1 : 0);
    rest.remove_prefix(end);
    SvgProperties latest;
    for_each_declaration(block, [&](const std::string& name, std::string value, bool is_important) {
      latest[name] = std::move(value) + (is_important ? "!" : "");
    });
    if (latest.empty() || selectors.starts_with('@')) continue;
    std::string declarations;
    for (const auto& [name, value] : latest) declarations += fmt::format("{}:{};", name, value);
    while (!selectors.empty()) add_rule(take_until(selectors, ','), declarations);
  }
  std::ranges::stable_sort(rules_, {}, &Rule::specificity);
}

bool SvgStyles::matches(const Rule& rule, pugi::xml_node node) {
  // Each step takes the nearest ancestor that fits it.
  bool must_fit = true;
  for (auto step = rule.steps.rbegin(); step != rule.steps.rend(); node = node.parent()) {
    if (node.type() != pugi::node_element) return false;
    if (std::ranges::all_of(step->tests, [&](const auto& test) { return passes(test, node); })) {
      must_fit = (step++)->is_child;
    } else if (must_fit) {
      return false;
    }
  }
  return true;
}

SvgProperties SvgStyles::properties_of(const pugi::xml_node& node) const {
  SvgProperties usual;
  SvgProperties important;
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    const std::string_view name = attribute.name();
    // On an element, `rotate` and `scale` mean something else.
    if (std::ranges::count(svg_property_names, name) > 0 && name != "rotate" && name != "scale") {
      usual.emplace(name, lower_case(trimmed(attribute.value())));
    }
  }
  const auto declare = [&](const std::string& name, std::string value, bool is_important) {
    (is_important ? important : usual)[name] = std::move(value);
  };
  for (const Rule& rule : rules_) {
    if (matches(rule, node)) for_each_declaration(rule.declarations, declare);
  }
  for_each_declaration(without_comments(node.attribute("style").value()), declare);
  important.merge(usual);
  std::erase_if(important, [](const auto& property) {
    return property.second.empty() || property.second == "inherit";
  });
  return important;
}

}  // namespace shatter
