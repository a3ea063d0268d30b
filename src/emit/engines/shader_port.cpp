#include "emit/engines/shader_port.h"

#include <functional>
#include <map>
#include <set>

#include "base/fail.h"
#include "base/text.h"

namespace shatter {
namespace {

/// A name, keyword or number in a shader, outside its comments.
struct ShaderWord {
  std::string_view text;  ///< With the "(" after it, if there is one.
  bool top_level = false;
  char next = 0;
};

bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string rewrite_words(std::string_view source,
                          const std::function<std::string(const ShaderWord&)>& rewrite) {
  std::string result;
  int depth = 0;
  while (!source.empty()) {
    std::size_t size = 1;
    if (is_word_character(source[0])) {
      while (size < source.size() && is_word_character(source[size])) ++size;
      if (source.substr(size).starts_with('(')) ++size;
      result +=
          rewrite({source.substr(0, size), depth == 0, size < source.size() ? source[size] : ' '});
    } else {
      if (source.starts_with("//")) size = std::min(source.find('\n'), source.size());
      if (source[0] == '{') ++depth;
      if (source[0] == '}') --depth;
      result += source.substr(0, size);
    }
    source.remove_prefix(size);
  }
  return result;
}

}  // namespace

std::string fill_slots(std::string_view text,
                       std::initializer_list<std::pair<std::string_view, std::string>> slots) {
  std::map<std::size_t, const std::pair<std::string_view, std::string>*> places;
  for (const auto& slot : slots) {
    const std::size_t place = text.find(slot.first);
    if (place == std::string_view::npos) fail(ErrorKind::output, "a template lacks {}", slot.first);
    places[place] = &slot;
  }
  std::string result;
  std::size_t copied = 0;
  for (const auto& [place, slot] : places) {
    result.append(text.substr(copied, place - copied)).append(trimmed(slot->second));
    copied = place + slot->first.size();
  }
  return result.append(text.substr(copied));
}

std::string without_comments(std::string_view glsl) {
  std::string result;
  while (!glsl.empty()) {
    std::string_view line = take_until(glsl, '\n');
    line = line.substr(0, line.find("//"));
    while (line.ends_with(' ')) line.remove_suffix(1);
    if (!line.empty()) result.append(line).append("\n");
  }
  return result;
}

std::string with_texture_parameter(std::string_view glsl, std::string_view type) {
  // GLSL defines a function before its first use, so one pass finds all the readers.
  std::set<std::string_view> readers{"shatterFetch(", "shatterSize("};
  std::string_view function;
  rewrite_words(glsl, [&](const ShaderWord& word) {
    if (word.top_level && word.text.ends_with('(')) function = word.text;
    if (readers.contains(word.text)) readers.insert(function);
    return std::string();
  });
  return rewrite_words(glsl, [&](const ShaderWord& word) {
    if (!readers.contains(word.text)) return std::string(word.text);
    return fmt::format("{}{}{}shatterTexture{}", word.text, word.top_level ? type : "",
                       word.top_level ? " " : "", word.next == ')' ? "" : ", ");
  });
}

std::string to_hlsl(std::string_view glsl) {
  const std::map<std::string_view, std::string_view> renamed{
      {"vec2", "float2"}, {"vec3", "float3"}, {"vec4", "float4"},
      {"ivec2", "int2"},  {"ivec3", "int3"},  {"ivec4", "int4"},
      {"mix", "lerp"},    {"fract", "frac"},  {"intBitsToFloat", "asfloat"}};
  return rewrite_words(glsl, [&](const ShaderWord& word) -> std::string {
    if (word.top_level && word.text == "const") return "static const";
    const std::string_view name = word.text.substr(0, word.text.find('('));
    const auto entry = renamed.find(name);
    if (entry == renamed.end()) return std::string(word.text);
    return std::string(entry->second).append(word.text.substr(name.size()));
  });
}

}  // namespace shatter
