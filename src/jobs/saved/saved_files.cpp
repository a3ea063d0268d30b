#include "jobs/saved/saved_files.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "emit/manifest.h"
#include "jobs/engine_settings.h"
#include "platform/files.h"
#include "read/input_files.h"

namespace shatter {
namespace {

std::string with_unix_line_ends(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r') {
      text += bytes[i];
    } else if (!bytes.substr(i + 1).starts_with('\n')) {
      text += '\n';
    }
  }
  return text;
}

/// How bytes that do not have the hash `wanted` came to differ, as far as can be told.
std::string change_in(const std::string& bytes, const Value& wanted, const Value& manifest) {
  if (bytes.empty()) return "is empty";
  if (is_lfs_pointer(bytes)) return "is a Git LFS pointer, not the file itself; run `git lfs pull`";
  if (Value(hash_of(with_unix_line_ends(bytes))) == wanted) {
    return "only its line ends have changed; mark it -text in .gitattributes";
  }
  if (bytes.starts_with("\x89PNG") && !bytes.starts_with("\x89PNG\r\n\x1a\n")) {
    return "was ruined by a conversion of line ends; mark it binary in .gitattributes";
  }
  const Value hash = hash_of(bytes);
  for (const auto& [key, name] : manifest.at("files").members()) {
    const Value* other = manifest.at("hashes").find(key);
    if (other != nullptr && *other == hash)
      return fmt::format("holds what belongs in {}", name.text());
  }
  return "has changed, or comes from another bake";
}

std::string fault_in(const std::string& path, std::string_view key, const Value& manifest) {
  const Value* hash = manifest.at("hashes").find(key);
  if (hash == nullptr) return "has no hash in the manifest";
  const std::optional<std::string> bytes = saved_bytes(path);
  if (!bytes) return kind_of_file(path) != FileKind::missing ? "cannot be read" : "is missing";
  if (engine_owns(key, *bytes)) return "";
  return Value(hash_of(*bytes)) == *hash ? "" : change_in(*bytes, *hash, manifest);
}

}  // namespace

std::vector<std::string> faults_in(const Value& manifest, const std::string& path) {
  const Value* checksum = manifest.find("checksum");
  const Value* hashes = manifest.find("hashes");
  if (checksum == nullptr || hashes == nullptr) return {path + ": has no hashes to check against"};

  const Value::Table& files = manifest.at("files").members();
  std::vector<std::string> faults(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    const std::string file = path_beside(path, files[i].second.text());
    const std::string fault = fault_in(file, files[i].first, manifest);
    if (!fault.empty()) faults[i] = file + ": " + fault;
  });
  std::erase(faults, "");
  if (*checksum != Value(checksum_of(manifest))) faults.push_back(path + ": has been edited");
  return faults;
}

std::vector<std::string> faults_at(const std::string& path) {
  return faults_in(parse_manifest(InputFiles().read_text(path), path), path);
}

}  // namespace shatter
