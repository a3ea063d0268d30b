#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace shatter {

/// How motion is laid out in the texture; see docs/reference/textures.md.
enum class Encoding { dense, keyed, classic, direct };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 4> encoding_names{"dense", "keyed", "classic",
                                                                "direct"};

[[nodiscard]] constexpr std::string_view name_of(Encoding encoding) {
  return encoding_names[static_cast<std::size_t>(encoding)];
}

struct EncodeOptions {
  Encoding encoding = Encoding::dense;
  std::optional<double> tolerance;  ///< Metres. A thousandth of the model's size unless set.
  int max_texture_size = 4096;
  bool hide_cracks = false;      ///< Collapse each cut face until its bond breaks.
  bool auto_hide_cracks = true;  ///< Do so anyway if they would show through the model's surface.
};

}  // namespace shatter
