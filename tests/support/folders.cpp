#include "support/folders.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace shatter::testing {

std::string source_path(std::string_view relative) {
  return std::filesystem::path(SHATTER_SOURCE_DIR) / relative;
}

std::string read_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / "shatter-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot create " + path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::path(std::string_view relative) const {
  return std::filesystem::path(path_) / relative;
}

std::string ScratchFolder::write(std::string_view relative, std::string_view bytes) const {
  const std::filesystem::path full = path(relative);
  std::filesystem::create_directories(full.parent_path());
  std::ofstream file(full, std::ios::binary);
  if (!(file << bytes).flush()) throw std::runtime_error("cannot write " + full.string());
  return full;
}

}  // namespace shatter::testing
