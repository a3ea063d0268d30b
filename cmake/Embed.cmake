# Run by shatter_embed(): writes OUTPUT, a source file in which FUNCTION returns each of FILES.

set(body "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name "${FOLDER}" "${path}")
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND body "  if (path == \"${name}\") return \"${escaped}\"sv;\n")
endforeach()

file(WRITE "${OUTPUT}" "#include <stdexcept>
#include <string>
#include <string_view>

namespace shatter {
std::string_view ${FUNCTION}(std::string_view path) {
  using namespace std::string_view_literals;
${body}  throw std::logic_error(\"no embedded file named \" + std::string(path));
}
}
")
