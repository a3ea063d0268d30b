#include "studio/baker.h"

#include <algorithm>
#include <utility>

#include "base/cancellation.h"
#include "base/fail.h"
#include "base/hash.h"
#include "base/out_of_memory.h"
#include "base/parallel.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

constexpr std::chrono::milliseconds progress_interval{120};

/// What went wrong with `work`: empty if nothing did, and nothing if it was cancelled.
std::optional<std::string> fault_of(const std::atomic<bool>& cancelled,
                                    const std::function<void()>& work) {
  try {
    const CancellationScope scope(&cancelled);
    work();
    return "";
  } catch (const StageCancelled&) {
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return out_of_memory_text;
  } catch (const std::exception& error) {
    return fmt::format("internal fault: {}", error.what());
  }
}

}  // namespace

Baker::Baker(std::string path, int threads, std::function<void()> changed)
    : path_(std::move(path)),
      changed_(std::move(changed)),
      thread_([this, threads] { with_threads(threads, [this] { work(); }); }) {}

Baker::~Baker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = cancelled_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Baker::bake(std::string text) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
  ++status_.asked;
  cancelled_ = true;
  wake_.notify_one();
}

void Baker::want_seeds(std::vector<std::uint64_t> seeds) {
  const std::lock_guard lock(mutex_);
  wanted_seeds_ = std::move(seeds);
  std::erase_if(status_.seed_pictures, [&](const auto& picture) {
    return std::ranges::count(wanted_seeds_, picture.first) == 0;
  });
  wake_.notify_one();
}

void Baker::watch_inputs() {
  std::unique_lock lock(mutex_);
  const std::map<std::string, std::string> hashes = input_hashes_;
  lock.unlock();
  const bool any_changed = std::ranges::any_of(hashes, [&](const auto& input) {
    const FileStamp now = stamp_of(input.first);
    Stamps& stamps = stamps_[input.first];
    if (std::exchange(stamps.last, now) != now || std::exchange(stamps.compared, now) == now) {
      return false;
    }
    const std::optional<std::string> bytes = saved_bytes(input.first);
    return (bytes ? hash_of(*bytes) : "") != input.second;
  });
  if (!any_changed) return;
  stamps_.clear();
  lock.lock();
  input_hashes_.clear();
  inputs_changed_ = cancelled_ = true;
  ++status_.asked;
  wake_.notify_one();
  lock.unlock();
  changed_();
}

BakerStatus Baker::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Baker::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [&] { return stopping_ || status_.finished != status_.asked || next_seed(); });
    if (stopping_) return;
    cancelled_ = false;
    if (const std::optional<std::uint64_t> seed = next_seed()) {
      draw_seed(lock, *seed);
    } else {
      bake_latest(lock);
    }
    lock.unlock();
    changed_();
    lock.lock();
  }
}

void Baker::bake_latest(std::unique_lock<std::mutex>& lock) {
  const std::int64_t number = status_.asked;
  const std::string text = text_;
  if (std::exchange(inputs_changed_, false)) {
    live_ = {};
    seed_settings_ = {};
  }
  status_.stage = "read";
  status_.fraction = 0;
  told_at_ = std::chrono::steady_clock::now();
  lock.unlock();

  InputFiles inputs;
  ShownBake bake;
  const std::optional<std::string> fault = fault_of(cancelled_, [&] {
    const Recipe recipe = load_recipe_text(inputs, text, path_);
    note_recipe(recipe);
    bake = live_.bake(recipe, inputs, [this](std::string_view stage, double fraction) {
      note_progress(stage, fraction);
    });
  });

  lock.lock();
  // A stage that is kept depends on what was read for it then, so the earliest hash counts.
  if (!inputs_changed_) {
    for (const InputRecord& input : inputs.records()) input_hashes_.emplace(input.path, input.hash);
  }
  if (!fault || number != status_.asked) return;
  status_.finished = number;
  status_.error = *fault;
  if (!fault->empty()) return;
  status_.shown = number;
  status_.bake = std::make_shared<const ShownBake>(std::move(bake));
}

void Baker::draw_seed(std::unique_lock<std::mutex>& lock, std::uint64_t seed) {
  lock.unlock();
  std::string png;
  const bool ended = fault_of(cancelled_, [&] { png = live_.seed_picture(seed); }).has_value();
  lock.lock();
  if (ended) status_.seed_pictures[seed] = std::move(png);
}

void Baker::note_progress(std::string_view stage, double fraction) {
  {
    const std::lock_guard lock(mutex_);
    status_.stage = stage;
    status_.fraction = fraction;
    const auto now = std::chrono::steady_clock::now();
    if (now - told_at_ < progress_interval) return;
    told_at_ = now;
  }
  changed_();
}

void Baker::note_recipe(const Recipe& recipe) {
  Value values = resolved(recipe);
  Value settings = settings_for(KeptKind::motion, recipe);
  settings.erase("seed");
  const std::lock_guard lock(mutex_);
  status_.resolved = std::move(values);
  if (settings == seed_settings_) return;
  seed_settings_ = std::move(settings);
  status_.seed_pictures.clear();
  ++status_.seed_set;
}

std::optional<std::uint64_t> Baker::next_seed() const {
  if (status_.shown != status_.asked || !status_.bake) return std::nullopt;
  for (const std::uint64_t seed : wanted_seeds_) {
    if (!status_.seed_pictures.contains(seed)) return seed;
  }
  return std::nullopt;
}

}  // namespace shatter
