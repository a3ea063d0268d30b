#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace shatter {

/// A number, a text or an array. It may refer to the bytes of its file.
struct FbxValue {
  char type = 'D';  ///< As in the binary form, where an array's is in lower case.
  std::int64_t integer = 0;
  double number = 0;
  std::string_view bytes;  ///< A text, or an array that is still packed.
  bool is_deflated = false;
};

/// A node of an FBX file's tree, from its binary or its text form.
struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  /// The first of that name, or else an empty one.
  [[nodiscard]] const FbxRecord& child(std::string_view wanted) const;

  /// Zero or empty if there is no such value.
  [[nodiscard]] std::int64_t integer(std::size_t index = 0) const {
    return index < values.size() ? values[index].integer : 0;
  }
  [[nodiscard]] double number(std::size_t index = 0, double usual = 0) const {
    return index < values.size() ? values[index].number : usual;
  }
  [[nodiscard]] std::string_view text(std::size_t index = 0) const {
    return index < values.size() ? values[index].bytes : std::string_view();
  }
};

/// The whole file as the children of one record. `bytes` must outlive it, and if they are text must
/// have been through decode_text(). Throws an input error if the file is damaged or too old.
[[nodiscard]] FbxRecord parse_fbx_records(std::string_view bytes, std::string_view path);

/// The array that a record holds; empty if it has none. Its numbers may not be finite.
[[nodiscard]] std::vector<double> fbx_array(const FbxRecord& record, const FileLine& where);

}  // namespace shatter
