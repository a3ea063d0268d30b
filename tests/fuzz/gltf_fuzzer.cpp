#include "fuzzing.h"
#include "read/gltf/gltf_meshes.h"

// glTF 1.0 is left out, since that is assimp's work.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  return fuzzing::parse_mesh(data, size, [](MeshSource source, Warnings& warnings) {
    if (!source.bytes.starts_with("glTF")) source.bytes = decode_text(std::move(source.bytes));
    return flatten_gltf(GltfFile(source), warnings);
  });
}
