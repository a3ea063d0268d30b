#pragma once

#include <atomic>
#include <exception>

namespace shatter {

/// What a stage throws when its caller has lost interest. It is no Error, since nothing is wrong.
struct StageCancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// While this lives, setting `flag` from any thread cancels the stages that run on this thread, and
/// the parallel loops inside them. A null flag cancels nothing.
class CancellationScope {
 public:
  explicit CancellationScope(const std::atomic<bool>* flag);
  ~CancellationScope();
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;

  /// The flag of this thread's innermost scope, or nullptr.
  [[nodiscard]] static const std::atomic<bool>* current();

 private:
  const std::atomic<bool>* outer_;
};

/// Throws StageCancelled if this thread's flag is set. Parallel loops call it before each item; any
/// other loop that can run long must call it too.
void throw_if_cancelled();

}  // namespace shatter
