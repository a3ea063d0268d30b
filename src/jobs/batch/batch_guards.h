#pragma once

#include <string>
#include <vector>

#include "jobs/batch/batch_plan.h"

namespace shatter {

/// Throws a request error if two bakes could write a file of one name, whatever each emits today.
void refuse_shared_names(const std::vector<BatchItem>& items);

/// Throws a request error if a bake would write over a file that the batch reads: a list, a recipe,
/// what a recipe names, or what a mesh refers to. `extra` are names that the batch writes itself.
void refuse_replaced_inputs(std::vector<BatchItem>& items, const InputFiles& lists,
                            const std::string& folder, const std::vector<std::string>& extra);

/// The lists, the recipes and the files that those name: all that a report must not replace.
[[nodiscard]] std::vector<InputRecord> inputs_of(std::vector<BatchItem>& items,
                                                 const InputFiles& lists);

/// Throws a request error if a report at `path` would replace a file that a finished item wrote to
/// `folder`, or one that it read. Only a bake finds a mesh's materials and images.
void check_report_spares_bakes(const std::string& path, const std::vector<BatchItem>& items,
                               const std::string& folder);

}  // namespace shatter
