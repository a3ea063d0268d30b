#include "platform/scratch_stream.h"

#include <new>

namespace shatter {

CStream scratch_stream() {
  CStream stream(::fmemopen(nullptr, 4096, "w+"), std::fclose);
  if (!stream) throw std::bad_alloc();
  return stream;
}

}  // namespace shatter
