#include <draco/compression/decode.h>

#include "read/gltf/accessors.h"

namespace shatter {
namespace {

int component_type_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
      return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
      return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32:
      return TINYGLTF_COMPONENT_TYPE_INT;
    case draco::DT_UINT32:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
      return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
      return -1;
  }
}

/// Draco keeps each distinct value once, and maps points to them.
GltfNumbers at_points(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                      bool normalized, const FileLine& where) {
  if (attribute.buffer() == nullptr || attribute.num_components() == 0) {
    where.fail("its Draco compression is damaged");
  }
  const GltfNumbers distinct = unpack_numbers(
      {reinterpret_cast<const char*>(attribute.buffer()->data()), attribute.buffer()->data_size()},
      attribute.size(),
      {component_type_of(attribute.data_type()), normalized,
       static_cast<std::size_t>(attribute.num_components()), 1,
       static_cast<std::size_t>(attribute.byte_stride())},
      where);
  GltfNumbers numbers{distinct.width};
  numbers.values.reserve(mesh.num_points() * distinct.width);
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const std::size_t index = attribute.mapped_index(point).value();
    if (index >= distinct.count()) where.fail("its Draco compression is damaged");
    for (std::size_t k = 0; k < distinct.width; ++k)
      numbers.values.push_back(distinct.at(index, k));
  }
  return numbers;
}

}  // namespace

GltfGeometry decode_draco(const GltfFile& file, const tinygltf::Primitive& primitive,
                          const Value& extension) {
  const std::string_view bytes = file.view(size_in(extension, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    file.where().fail("its Draco compression is damaged: {}", decoded.status().error_msg_string());
  }
  const draco::Mesh& mesh = *decoded.value();

  GltfGeometry geometry;
  geometry.indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face))
      geometry.indices.push_back(point.value());
  }
  for (const auto& [name, id] : members_in(extension, "attributes")) {
    const auto declared = primitive.attributes.find(name);
    if (declared == primitive.attributes.end()) continue;
    const draco::PointAttribute* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(as_size(id)));
    if (attribute == nullptr) file.where().fail("its Draco data has no {}", excerpt(name));
    const bool normalized =
        file.item(file.model().accessors, declared->second, "accessor").normalized;
    geometry.attributes[name] =
        std::make_shared<const GltfNumbers>(at_points(mesh, *attribute, normalized, file.where()));
  }
  return geometry;
}

}  // namespace shatter
