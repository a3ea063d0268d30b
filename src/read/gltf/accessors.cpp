#include "read/gltf/accessors.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace shatter {
namespace {

static_assert(std::endian::native == std::endian::little, "buffers are read as they are");

template <typename Stored, typename Number>
std::vector<Number> unpack_as(std::string_view bytes, std::size_t count, const GltfLayout& layout,
                              const FileLine& where) {
  // Each column of a matrix starts on a multiple of four bytes.
  const std::size_t column_size = layout.rows * sizeof(Stored);
  const std::size_t column_stride = layout.columns > 1 ? (column_size + 3) / 4 * 4 : column_size;
  const std::size_t stride = layout.stride > 0 ? layout.stride : column_stride * layout.columns;
  const std::size_t size = column_stride * (layout.columns - 1) + column_size;
  if (count == 0) return {};
  if (stride < size) where.fail("a buffer view's byteStride is less than one of its elements");
  if (size > bytes.size() || count - 1 > (bytes.size() - size) / stride) {
    where.fail("an accessor passes the end of its data, which may be cut short; export it again");
  }
  std::vector<Number> numbers(count * layout.rows * layout.columns);
  Number* out = numbers.data();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t column = 0; column < layout.columns; ++column) {
      const char* in = bytes.data() + i * stride + column * column_stride;
      for (std::size_t row = 0; row < layout.rows; ++row) {
        Stored stored{};
        std::memcpy(&stored, in + row * sizeof stored, sizeof stored);
        *out++ = static_cast<Number>(stored);  // NOLINT(bugprone-signed-char-misuse): a number.
      }
    }
  }
  if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
    if (!layout.normalized) return numbers;
    constexpr auto most = static_cast<Number>(std::numeric_limits<Stored>::max());
    for (Number& number : numbers) number = std::max<Number>(number / most, -1);
  }
  return numbers;
}

template <typename Number>
std::vector<Number> unpack(std::string_view bytes, std::size_t count, const GltfLayout& layout,
                           const FileLine& where) {
  switch (layout.component) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return unpack_as<std::int8_t, Number>(bytes, count, layout, where);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return unpack_as<std::uint8_t, Number>(bytes, count, layout, where);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return unpack_as<std::int16_t, Number>(bytes, count, layout, where);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return unpack_as<std::uint16_t, Number>(bytes, count, layout, where);
    case TINYGLTF_COMPONENT_TYPE_INT:
      return unpack_as<std::int32_t, Number>(bytes, count, layout, where);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return unpack_as<std::uint32_t, Number>(bytes, count, layout, where);
    default:
      break;
  }
  if constexpr (std::is_floating_point_v<Number>) {
    if (layout.component == TINYGLTF_COMPONENT_TYPE_FLOAT) {
      return unpack_as<float, Number>(bytes, count, layout, where);
    }
    if (layout.component == TINYGLTF_COMPONENT_TYPE_DOUBLE) {
      return unpack_as<double, Number>(bytes, count, layout, where);
    }
  }
  where.fail("an accessor has the componentType {}, which it cannot have", layout.component);
}

GltfLayout layout_of(const tinygltf::Accessor& accessor) {
  GltfLayout layout{accessor.componentType, accessor.normalized};
  if (accessor.type == TINYGLTF_TYPE_SCALAR) return layout;
  const bool is_matrix = accessor.type >= TINYGLTF_TYPE_MAT2;
  layout.rows = is_matrix ? accessor.type - TINYGLTF_TYPE_MAT2 + 2 : accessor.type;
  layout.columns = is_matrix ? layout.rows : 1;
  return layout;
}

template <typename Number>
std::vector<Number> read_elements(const GltfFile& file, const tinygltf::Accessor& accessor) {
  const FileLine where = file.where();
  const auto bytes_from = [&](std::size_t view, std::size_t offset) {
    const std::string_view bytes = file.view(view);
    return bytes.substr(std::min(offset, bytes.size()));
  };
  const GltfLayout packed = layout_of(accessor);
  const std::size_t width = packed.rows * packed.columns;
  std::vector<Number> numbers;
  if (accessor.bufferView >= 0) {
    GltfLayout layout = packed;
    layout.stride = file.model().bufferViews[accessor.bufferView].byteStride;
    numbers = unpack<Number>(bytes_from(accessor.bufferView, accessor.byteOffset), accessor.count,
                             layout, where);
  } else {
    // All zeros. They go with vertices that are stored, which Draco packs in a few bits each.
    if (accessor.count > 65'536 + 16 * file.data_size()) {
      where.fail("an accessor has {} elements and no data", accessor.count);
    }
    numbers.resize(accessor.count * width);
  }
  if (!accessor.sparse.isSparse) return numbers;

  const int count = accessor.sparse.count;
  const auto& indices = accessor.sparse.indices;
  const auto& values = accessor.sparse.values;
  const std::vector<Index> places = unpack<Index>(
      bytes_from(indices.bufferView, indices.byteOffset), count, {indices.componentType}, where);
  const std::vector<Number> changed =
      unpack<Number>(bytes_from(values.bufferView, values.byteOffset), count, packed, where);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= accessor.count) where.fail("a sparse accessor has an index past its end");
    std::copy_n(&changed[i * width], width, &numbers[places[i] * width]);
  }
  return numbers;
}

}  // namespace

GltfNumbers read_accessor(const GltfFile& file, std::size_t accessor) {
  const tinygltf::Accessor& given = file.item(file.model().accessors, accessor, "accessor");
  const GltfLayout layout = layout_of(given);
  return {layout.rows * layout.columns, read_elements<float>(file, given)};
}

std::vector<Index> read_indices(const GltfFile& file, std::size_t accessor) {
  return read_elements<Index>(file, file.item(file.model().accessors, accessor, "accessor"));
}

GltfNumbers unpack_numbers(std::string_view bytes, std::size_t count, const GltfLayout& layout,
                           const FileLine& where) {
  return {layout.rows * layout.columns, unpack<float>(bytes, count, layout, where)};
}

}  // namespace shatter
