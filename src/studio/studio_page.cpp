#include "studio/studio_page.h"

#include "base/json.h"
#include "emit/engines/shader_port.h"
#include "platform/desktop.h"
#include "preview/page_script.h"
#include "recipe/key_value.h"
#include "recipe/marked_keys.h"
#include "recipe/recipe_keys.h"

namespace shatter {

/// A file of shaders/studio, embedded by the build.
std::string_view studio_file(std::string_view path);

namespace {

/// As `Key` in shaders/studio/keys.js.
Value page_keys(const KeyTree& tree) {
  constexpr std::array types{"boolean", "integer", "number", "text", "path", "word", "table"};
  Value keys = Value::list();
  for (const KeyNode& node : tree) {
    const KeyFacts& key = node.facts;
    Value conditions = Value::list();
    for (const auto& [selector, words] : key.conditions) {
      conditions.push_back(Value::table({{"selector", selector}, {"words", words}}));
    }
    keys.push_back(Value::table({{"name", key.name},
                                 {"help", key.help},
                                 {"unit", key.unit},
                                 {"type", types.at(static_cast<std::size_t>(key.type))},
                                 {"lengths", key.lengths},
                                 {"words", key.words},
                                 {"min", key.min},
                                 {"max", key.max},
                                 {"takes", expectation(key)},
                                 {"required", key.required},
                                 {"is_range", key.is_range},
                                 {"has_flag", !key.flag.empty()},
                                 {"takes_marker", marked_as(key, node.path) != MarkedAs::nothing},
                                 {"initial", node.initial},
                                 {"by_default", key.default_text},
                                 {"conditions", std::move(conditions)},
                                 {"switches", key.switches},
                                 {"shorthand", key.shorthand},
                                 {"children", page_keys(node.children)}}));
  }
  return keys;
}

}  // namespace

HttpReply studio_page() {
  const std::string nonce = random_token();
  const auto style = fmt::format("{}{}", viewer_file("viewer.css"), studio_file("studio.css"));
  return {.type = "text/html; charset=utf-8",
          .body = fill_slots(studio_file("page.html"),
                             {{"@STYLE@", style},
                              {"@SCENE@", std::string(viewer_file("scene.html"))},
                              {"@CONTROLS@", std::string(viewer_file("controls.html"))},
                              {"@KEYS@", to_json(page_keys(recipe_key_tree()))},
                              {"@NONCE@", nonce},
                              {"@SCRIPT@", page_script(studio_file, "studio.js")}}),
          .content_policy = fmt::format(
              "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; "
              "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'",
              nonce)};
}

}  // namespace shatter
