#include "shatter/verify.h"

#include "jobs/saved/saved_files.h"

namespace shatter {

std::vector<std::string> verify(const std::string& manifest) { return faults_at(manifest); }

}  // namespace shatter
