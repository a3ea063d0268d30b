#include "fuzzing.h"
#include "read/read_tetrahedra.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  return fuzzing::parse_or_refuse(data, size, [](std::string_view text) {
    const Tetrahedra mesh = parse_tetrahedra(text, "input");
    fuzzing::require(!mesh.elements.empty());
    for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
      for (const Index node : mesh.elements[element]) fuzzing::require(node < mesh.nodes.size());
      fuzzing::require(mesh.volume(element) > 0);
    }
  });
}
