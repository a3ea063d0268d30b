#pragma once

#include <map>
#include <string>

#include "read/mesh/mesh_formats.h"

namespace shatter {

/// What a material library says of one material.
struct MtlEntry {
  std::string library;  ///< Its path, to which textures are relative.
  bool is_from_blender = false;
  std::map<std::string, std::string, std::less<>>
      statements;  ///< By their keywords, in lower case.
};

/// Translates the entry as its exporter meant it.
void apply_mtl_entry(const MeshSource& source, const MtlEntry& entry, Material& material,
                     Warnings& warnings);

}  // namespace shatter
