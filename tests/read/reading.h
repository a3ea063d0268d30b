#pragma once

#include <gmock/gmock.h>

#include <bit>
#include <string>

#include "geometry/box.h"
#include "geometry/measure.h"
#include "read/read_mesh.h"
#include "shatter/error.h"
#include "support/folders.h"

namespace shatter::testing {

/// Writes files into a scratch folder and reads them as meshes.
class Reading : public ::testing::Test {
 protected:
  MeshFile read(const std::string& name, std::string_view bytes, const ModelOptions& options = {}) {
    return read_mesh(files, folder.write(name, bytes), options, warnings);
  }

  /// The message of the input error that reading must throw.
  std::string refusal(const std::string& name, std::string_view bytes) {
    try {
      read(name, bytes);
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::input);
      EXPECT_THAT(error.what(), ::testing::HasSubstr(name));
      return error.what();
    }
    return "it was accepted";
  }

  ScratchFolder folder;
  InputFiles files;
  Warnings warnings;
};

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// The values' bytes, little-endian unless `big`.
template <typename Number>
std::string packed(std::initializer_list<Number> values, bool big = false) {
  std::string bytes;
  for (const Number value : values) {
    const auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(value);
    if (big == (std::endian::native == std::endian::big)) {
      bytes.append(raw.begin(), raw.end());
    } else {
      bytes.append(raw.rbegin(), raw.rend());
    }
  }
  return bytes;
}

inline void expect_near(const Vec3& actual, const Vec3& expected, double tolerance = 1e-6) {
  EXPECT_LT(distance(actual, expected), tolerance)
      << actual.x << " " << actual.y << " " << actual.z;
}

}  // namespace shatter::testing
