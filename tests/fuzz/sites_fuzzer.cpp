#include "base/text.h"
#include "fuzzing.h"
#include "read/read_sites.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  return fuzzing::parse_or_refuse(data, size, [](std::string_view bytes) {
    const std::string text = decode_text(std::string(bytes));
    fuzzing::require(text.find('\r') == std::string::npos);
    for (const Vec3& site : parse_sites(text, "input")) fuzzing::require(is_finite(site));
  });
}
