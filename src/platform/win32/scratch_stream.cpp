#include "platform/scratch_stream.h"

#include <new>

namespace shatter {

CStream scratch_stream() {
  CStream stream(std::fopen("NUL", "w+b"), std::fclose);
  if (!stream) throw std::bad_alloc();
  return stream;
}

}  // namespace shatter
