#include "jobs/inspect/guess_material.h"

#include <algorithm>

#include "base/text.h"

namespace shatter {
namespace {

struct MaterialWords {
  MaterialPreset preset;
  std::string_view substances, things;
};

// Where a name has words of several, the first here wins.
constexpr std::array<MaterialWords, 9> material_words{{
    {MaterialPreset::laminated_glass, "laminated", "windscreen windshield"},
    {MaterialPreset::glass, "glass glazing crystal mirror", "pane window bottle"},
    {MaterialPreset::concrete, "concrete cement beton asphalt",
     "slab column pillar foundation deck pier"},
    {MaterialPreset::brick, "brick masonry brickwork", "wall chimney"},
    {MaterialPreset::plaster, "plaster stucco drywall gypsum plasterboard", "ceiling"},
    {MaterialPreset::wood, "wood wooden timber oak pine birch walnut mahogany plywood lumber",
     "plank board door crate log fence"},
    {MaterialPreset::steel,
     "steel metal metallic iron aluminium aluminum chrome copper brass rebar rust",
     "girder pipe rail railing bar drum"},
    {MaterialPreset::ceramic, "ceramic porcelain clay terracotta pottery china", "tile vase pot"},
    {MaterialPreset::stone, "stone rock marble granite limestone sandstone slate cobblestone",
     "statue"},
}};

/// In lower case, parted at capitals as well as at whatever is not a letter.
std::string spaced_words(std::string_view name) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string text;
  for (const char c : name) {
    if (is_upper(c) && !text.empty() && is_lower(text.back())) text += ' ';
    text += is_lower(c) || is_upper(c) ? c : ' ';
  }
  return lower_case(text);
}

bool has_any(const std::vector<std::string_view>& words, std::string_view known) {
  constexpr std::size_t safe_within_others = 5;  // "brick" in "redbrick", but not "oak" in "cloak".
  return std::ranges::any_of(words_of(known), [&](std::string_view wanted) {
    return std::ranges::any_of(words, [&](std::string_view word) {
      if (wanted.size() >= safe_within_others) return word.find(wanted) != std::string_view::npos;
      return word == wanted || (word.ends_with('s') && word.substr(0, word.size() - 1) == wanted);
    });
  });
}

}  // namespace

std::optional<MaterialPreset> material_named(std::string_view name) {
  const std::string text = spaced_words(name);
  const std::vector<std::string_view> words = words_of(text);
  for (const auto list : {&MaterialWords::substances, &MaterialWords::things}) {
    // A window's frame is not of glass.
    const bool is_frame = list == &MaterialWords::things && has_any(words, "frame");
    if (is_frame) return MaterialPreset::wood;
    for (const MaterialWords& known : material_words) {
      if (has_any(words, known.*list)) return known.preset;
    }
  }
  return std::nullopt;
}

}  // namespace shatter
