#include "base/cancellation.h"

#include <utility>

namespace shatter {
namespace {

thread_local const std::atomic<bool>* thread_flag = nullptr;

}  // namespace

CancellationScope::CancellationScope(const std::atomic<bool>* flag)
    : outer_(std::exchange(thread_flag, flag)) {}

CancellationScope::~CancellationScope() { thread_flag = outer_; }

const std::atomic<bool>* CancellationScope::current() { return thread_flag; }

void throw_if_cancelled() {
  if (thread_flag != nullptr && thread_flag->load(std::memory_order_relaxed)) {
    throw StageCancelled();
  }
}

}  // namespace shatter
