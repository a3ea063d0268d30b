#include "base/output_file.h"

#include <algorithm>
#include <iterator>

namespace shatter {

const OutputFile* find_file(const OutputFiles& files, std::string_view key) {
  const auto found = std::ranges::find(files, key, &OutputFile::key);
  return found == files.end() ? nullptr : &*found;
}

void append_files(OutputFiles& files, OutputFiles more) {
  std::ranges::move(more, std::back_inserter(files));
}

}  // namespace shatter
