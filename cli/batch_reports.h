#pragma once

#include <string>
#include <vector>

#include "jobs/batch/batch_plan.h"

namespace shatter::cli {

/// Such as "2 baked, 97 skipped, 1 failed".
[[nodiscard]] std::string batch_counts(const std::vector<BatchItem>& items);

[[nodiscard]] std::string batch_table(const std::vector<BatchItem>& items);
[[nodiscard]] Value batch_report(const std::vector<BatchItem>& items);
[[nodiscard]] std::string batch_junit(const std::vector<BatchItem>& items);

/// A page with a picture and the figures of each bake. It is the same whether they were baked or
/// skipped.
[[nodiscard]] std::string batch_index(const std::vector<BatchItem>& items);

}  // namespace shatter::cli
