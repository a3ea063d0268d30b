#include <algorithm>

#include "base/text.h"
#include "fuzzing.h"
#include "recipe/mend_toml.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  return fuzzing::parse_or_refuse(data, size, [](std::string_view bytes) {
    const std::string text = decode_text(std::string(bytes));
    fuzzing::require(std::ranges::count(mend_toml(text), '\n') == std::ranges::count(text, '\n'));
    fuzzing::require(unescaped_path(text).size() >= text.size());
  });
}
