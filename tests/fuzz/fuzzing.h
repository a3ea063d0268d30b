#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "read/mesh/mesh_formats.h"
#include "shatter/error.h"

namespace shatter::fuzzing {

/// Stops the fuzzer, which then saves the input.
inline void require(bool condition) {
  if (!condition) std::abort();
}

/// Passes the bytes to `parse`, which may refuse them with an Error but must not fail otherwise.
template <typename Parse>
int parse_or_refuse(const std::uint8_t* data, std::size_t size, Parse parse) {
  try {
    parse(std::string_view(reinterpret_cast<const char*>(data), size));
  } catch (const Error& error) {
    require(error.kind() == ErrorKind::input || error.kind() == ErrorKind::request);
  }
  return 0;
}

/// Requires every index to be in range, and every attribute to be whole.
inline void require_valid(const Mesh& mesh) {
  const std::size_t count = mesh.surface.triangles.size();
  for (const std::size_t size : {mesh.normals.size(), mesh.uvs.size(), mesh.colors.size(),
                                 3 * mesh.material_of.size(), 3 * mesh.object_of.size()}) {
    require(size == 0 || size == 3 * count);
  }
  for (std::size_t t = 0; t < count; ++t) {
    require(mesh.material(t) < mesh.materials.size() && mesh.object(t) < mesh.objects.size());
    for (const Index corner : mesh.surface.triangles[t])
      require(corner < mesh.surface.positions.size());
  }
}

/// Any file that the mesh refers to has the same bytes as the mesh, so MTL is fuzzed with OBJ.
inline int parse_mesh(const std::uint8_t* data, std::size_t size,
                      MeshFile (*parse)(MeshSource, Warnings&)) {
  return parse_or_refuse(data, size, [&](std::string_view bytes) {
    const auto find = [&](std::string_view /*referrer*/, std::string_view name) {
      return std::optional(ReferencedFile{std::string(name), std::string(bytes)});
    };
    Warnings warnings;
    require_valid(parse({"input", std::string(bytes), find}, warnings).mesh);
  });
}

}  // namespace shatter::fuzzing
