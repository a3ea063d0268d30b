#include "outputs/output_set.h"

#include <stdexcept>
#include <utility>

#include "base/cancellation.h"

namespace shatter {
namespace {

/// The guards against replacing an input go by the table, so no file may escape it.
std::string name_in_table(const OutputKind& kind, const OutputFile& file, const std::string& stem) {
  for (const OutputName& listed : kind.names) {
    std::string name = stem + std::string(listed.suffix);
    if (!name.ends_with('/') && file.key == listed.key && (file.name.empty() || file.name == name))
      return name;
    if (name.ends_with('/') && file.key.starts_with(listed.key) && file.name.starts_with(name))
      return file.name;
  }
  throw std::logic_error("the table of outputs does not list " + file.key);
}

}  // namespace

void OutputSet::make(std::string_view key, const OutputSource& source, Warnings& warnings) {
  const OutputKind* kind = find_output(pending_, key);
  if (kind == nullptr) return;
  std::erase(pending_, kind);
  Emission emission(source, files_, warnings);
  run(*kind, emission);
}

void OutputSet::make_rest(const OutputSource& source, Warnings& warnings) {
  Emission emission(source, files_, warnings);
  for (const OutputKind* kind : std::exchange(pending_, {})) {
    if (kind->emit != nullptr) run(*kind, emission);
  }
}

void OutputSet::run(const OutputKind& kind, Emission& emission) {
  throw_if_cancelled();
  OutputFiles made = kind.emit(emission);
  for (OutputFile& file : made) file.name = name_in_table(kind, file, emission.source().name);
  append_files(files_, std::move(made));
}

}  // namespace shatter
