#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/paths.h"
#include "read/read_mesh.h"
#include "read/referenced_file.h"

namespace shatter {

/// A mesh file's bytes, and the way to the files that it names.
struct MeshSource {
  std::string_view path;  ///< For messages.
  std::string bytes;

  /// Looks for a file by a name that `referrer` holds.
  std::function<std::optional<ReferencedFile>(std::string_view referrer, std::string_view name)>
      find;

  /// Leaves each object in the space of its node, with no skin applied, for an animation to place.
  bool unposed = false;
};

/// The steps of read_mesh() before and after parsing. `files` and `path` must outlive the source.
[[nodiscard]] MeshSource open_mesh(InputFiles& files, const std::string& path);
[[nodiscard]] std::string_view format_name(const MeshSource& source);  ///< As in MeshFile::format.
void finish_mesh(MeshFile& file, const ModelOptions& options, const std::string& path,
                 Warnings& warnings);

/// The image that `referrer` names. One that is missing keeps its name, and adds a warning.
[[nodiscard]] TextureImage find_texture(const MeshSource& source, std::string_view referrer,
                                        std::string_view name, Warnings& warnings);

/// A file says which of its faces are cut ones by a material named "interior". This marks it.
void mark_interior(std::vector<Material>& materials);

// Each gives valid indices, but perhaps no triangle, or positions that are out of range.
[[nodiscard]] MeshFile parse_obj(MeshSource source, Warnings& warnings);
[[nodiscard]] MeshFile parse_stl(MeshSource source, Warnings& warnings);
[[nodiscard]] MeshFile parse_ply(MeshSource source, Warnings& warnings);
[[nodiscard]] MeshFile parse_off(MeshSource source, Warnings& warnings);
[[nodiscard]] MeshFile parse_gltf(MeshSource source, Warnings& warnings);
[[nodiscard]] MeshFile parse_fbx(MeshSource source, Warnings& warnings);

}  // namespace shatter
