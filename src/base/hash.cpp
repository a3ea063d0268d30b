#include "base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace shatter {

std::string hash_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace shatter
