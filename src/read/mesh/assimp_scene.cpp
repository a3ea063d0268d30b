#include "read/mesh/assimp_scene.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>

#include <list>
#include <map>
#include <mutex>

#include "base/out_of_memory.h"
#include "base/text.h"
#include "platform/shared_library.h"
#include "read/gltf/gltf_file.h"

namespace shatter {
namespace {

#ifdef SHATTER_ASSIMP_LIBRARY
template <typename Function>
Function* assimp_function(const char* name) {
  void* const function = library_function(SHATTER_ASSIMP_LIBRARY, name);
  if (function == nullptr) {
    fail(ErrorKind::output, "reading FBX or glTF 1.0 needs {}, which is not installed",
         SHATTER_ASSIMP_LIBRARY);
  }
  return reinterpret_cast<Function*>(function);
}
#define ASSIMP_FUNCTION(name) assimp_function<decltype(name)>(#name)
#else
#define ASSIMP_FUNCTION(name) name
#endif

/// A file in memory, as assimp's C interface sees it.
struct ServedFile {
  aiFile handle{};
  std::string_view bytes;
  std::size_t offset = 0;

  static ServedFile& behind(aiFile* file) { return *reinterpret_cast<ServedFile*>(file->UserData); }

  static std::size_t read(aiFile* file, char* buffer, std::size_t size, std::size_t count) {
    ServedFile& served = behind(file);
    if (size == 0) return 0;
    count = std::min(count, (served.bytes.size() - served.offset) / size);
    served.offset += served.bytes.copy(buffer, size * count, served.offset);
    return count;
  }

  static aiReturn seek(aiFile* file, std::size_t offset, aiOrigin origin) {
    ServedFile& served = behind(file);
    if (origin == aiOrigin_CUR) offset += served.offset;
    if (origin == aiOrigin_END) offset += served.bytes.size();
    if (offset > served.bytes.size()) return aiReturn_FAILURE;
    served.offset = offset;
    return aiReturn_SUCCESS;
  }
};

/// The files of one import.
class FileServer {
 public:
  FileServer(const MeshSource& source, std::string main_name)
      : source_(source), main_name_(std::move(main_name)) {
    io_.UserData = reinterpret_cast<char*>(this);
    io_.CloseProc = [](aiFileIO* /*io*/, aiFile* /*file*/) {};
    io_.OpenProc = [](aiFileIO* io, const char* name, const char* /*mode*/) {
      return reinterpret_cast<FileServer*>(io->UserData)->open(name);
    };
  }

  aiFileIO* io() { return &io_; }
  [[nodiscard]] const std::string& first_missing() const { return first_missing_; }

 private:
  aiFile* open(const std::string& name) {
    const std::string* bytes = name == main_name_ ? &source_.bytes : find(name);
    if (bytes == nullptr) return nullptr;
    ServedFile& file = open_.emplace_back();
    file.bytes = *bytes;
    file.handle.UserData = reinterpret_cast<char*>(&file);
    file.handle.ReadProc = ServedFile::read;
    file.handle.SeekProc = ServedFile::seek;
    file.handle.TellProc = [](aiFile* handle) { return ServedFile::behind(handle).offset; };
    file.handle.FileSizeProc = [](aiFile* handle) {
      return ServedFile::behind(handle).bytes.size();
    };
    return &file.handle;
  }

  const std::string* find(const std::string& name) {
    auto [place, is_new] = found_.try_emplace(name);
    std::optional<ReferencedFile>& file = place->second;
    if (is_new) file = source_.find(source_.path, percent_decoded(name));
    if (!file && first_missing_.empty()) first_missing_ = percent_decoded(name);
    return file ? &file->bytes : nullptr;
  }

  const MeshSource& source_;
  std::string main_name_, first_missing_;
  aiFileIO io_{};
  std::map<std::string, std::optional<ReferencedFile>> found_;
  std::list<ServedFile> open_;
};

}  // namespace

AssimpScene import_with_assimp(const MeshSource& source, const std::string& extension) {
  // assimp keeps its last error in a global.
  static std::mutex turn;
  const std::lock_guard lock(turn);

  // It picks its importer by the extension, which we choose from the file's content.
  const std::string name = "$model." + extension;
  FileServer server(source, name);
  const auto import_file = ASSIMP_FUNCTION(aiImportFileEx);
  AssimpScene scene(unless_out_of_memory([&] { return import_file(name.c_str(), 0, server.io()); }),
                    ASSIMP_FUNCTION(aiReleaseImport));
  if (scene) return scene;

  const FileLine where{source.path};
  if (!server.first_missing().empty()) {
    where.fail("it needs the file {}, which is missing or unusable",
               excerpt(server.first_missing()));
  }
  const std::string cause = ASSIMP_FUNCTION(aiGetErrorString)();
  const std::string_view format = extension == "fbx" ? "FBX" : "glTF";
  if (cause.starts_with("No suitable reader")) where.fail("is not a valid {} file", format);
  where.fail("cannot be read as {}: {}", format, trimmed(decode_text(cause.substr(0, 300))));
}

}  // namespace shatter
