// A .unitypackage is a gzipped tar with a folder for each asset, named by its GUID.

#include "emit/engines/unity_package.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>

#include "base/hash.h"
#include "emit/engines/shader_port.h"

namespace shatter {
namespace {

constexpr std::array<std::string_view, 7> package_files{
    "Runtime/Shatter.asmdef",    "Runtime/ShatterPlayer.cs", "Editor/Shatter.Editor.asmdef",
    "Editor/ShatterBake.cs",     "Editor/ShatterGlb.cs",     "Editor/ShatterImporter.cs",
    "Editor/ShatterMaterials.cs"};

constexpr std::size_t tar_block = 512;

/// In the ustar format. A name that ends in a slash is a folder.
void add_to_tar(std::string& tar, std::string_view name, std::string_view bytes) {
  std::string header(tar_block, '\0');
  const auto put = [&](std::size_t at, std::string_view text) {
    header.replace(at, text.size(), text);
  };
  put(0, name);
  put(100, name.ends_with('/') ? "0000755" : "0000644");
  put(108, "0000000");  // The user, and the group.
  put(116, "0000000");
  put(124, fmt::format("{:011o}", bytes.size()));
  put(136, "00000000000");  // The time.
  put(148, "        ");     // The checksum counts its own place as spaces.
  put(156, name.ends_with('/') ? "5" : "0");
  put(257, "ustar");
  put(263, "00");
  unsigned sum = 0;
  for (const char byte : header) sum += static_cast<unsigned char>(byte);
  put(148, fmt::format("{:06o}", sum) + '\0');
  tar.append(header).append(bytes).append((tar_block - bytes.size() % tar_block) % tar_block, '\0');
}

void append_little_endian(std::string& out, std::size_t number, int bytes) {
  for (int i = 0; i < bytes; ++i) out += static_cast<char>(number >> 8 * i & 255);
}

/// With stored blocks, since there are only some kilobytes.
std::string as_gzip(std::string_view bytes) {
  std::string gzip("\x1f\x8b\x08\x08\0\0\0\0\0\xff", 10);
  // As Unity names it. With another name inside, its importer can find nothing to import.
  gzip.append("archtemp.tar") += '\0';
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view block = rest.substr(0, 0xffff);
    rest.remove_prefix(block.size());
    gzip += rest.empty() ? '\1' : '\0';
    append_little_endian(gzip, block.size(), 2);
    append_little_endian(gzip, ~block.size(), 2);
    gzip += block;
  }
  std::uint32_t crc = 0xffffffff;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  append_little_endian(gzip, ~crc, 4);
  append_little_endian(gzip, bytes.size(), 4);
  return gzip;
}

}  // namespace

std::string unity_guid(const std::string& identity) {
  return hash_of("shatter " + identity) + hash_of(identity + " shatter");
}

std::string unity_package() {
  std::string tar;
  for (const std::string_view file : package_files) {
    const std::string path = fmt::format("Assets/Shatter/{}", file);
    const std::string guid = unity_guid(path);
    add_to_tar(tar, guid + '/', "");
    add_to_tar(tar, guid + "/asset", engine_source(fmt::format("unity/package/{}", file)));
    add_to_tar(tar, guid + "/asset.meta", fmt::format("fileFormatVersion: 2\nguid: {}\n", guid));
    add_to_tar(tar, guid + "/pathname", path);
  }
  return as_gzip(tar.append(2 * tar_block, '\0'));
}

}  // namespace shatter
