#pragma once

#include <cstdio>
#include <memory>

namespace shatter {

using CStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A stream that leads nowhere, for a C library that would otherwise write to stderr.
[[nodiscard]] CStream scratch_stream();

}  // namespace shatter
