#include "shatter/verify.h"

#include "pipeline/saved_files.h"

namespace shatter {

std::vector<std::string> verify(const std::string& manifest) { return faults_at(manifest); }

}  // namespace shatter
