#pragma once

#include <map>
#include <memory>

#include "read/gltf/gltf_file.h"

namespace shatter {

/// An accessor's elements, as the numbers that they stand for. A matrix goes column by column.
struct GltfNumbers {
  std::size_t width = 1;  ///< Numbers in an element.
  std::vector<float> values;

  [[nodiscard]] std::size_t count() const { return values.size() / width; }

  /// `usual` stands in for a number that the element is too narrow to have.
  [[nodiscard]] float at(std::size_t element, std::size_t k, float usual = 0) const {
    return k < width ? values[element * width + k] : usual;
  }
  [[nodiscard]] Vec3 vec3(std::size_t element) const {
    return {at(element, 0), at(element, 1), at(element, 2)};
  }
};

/// Reads an accessor of any type, normalized or not, sparse or not.
[[nodiscard]] GltfNumbers read_accessor(const GltfFile& file, std::size_t accessor);

[[nodiscard]] std::vector<Index> read_indices(const GltfFile& file, std::size_t accessor);

/// How numbers lie in memory.
struct GltfLayout {
  int component = TINYGLTF_COMPONENT_TYPE_FLOAT;
  bool normalized = false;
  std::size_t rows = 1, columns = 1;  ///< Only a matrix has more than one column.
  std::size_t stride = 0;             ///< Bytes from one element to the next; 0 if they are packed.
};

/// Throws if `bytes` are too few.
[[nodiscard]] GltfNumbers unpack_numbers(std::string_view bytes, std::size_t count,
                                         const GltfLayout& layout, const FileLine& where);

/// A primitive's vertices and indices.
struct GltfGeometry {
  std::map<std::string, std::shared_ptr<const GltfNumbers>> attributes;
  std::vector<Index> indices;
};

/// What a primitive's KHR_draco_mesh_compression holds.
[[nodiscard]] GltfGeometry decode_draco(const GltfFile& file, const tinygltf::Primitive& primitive,
                                        const Value& extension);

}  // namespace shatter
