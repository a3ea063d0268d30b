#include "fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return shatter::fuzzing::parse_mesh(data, size, shatter::parse_ply);
}
