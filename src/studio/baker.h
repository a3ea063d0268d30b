#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "platform/files.h"
#include "studio/live_bake.h"

namespace shatter {

/// How far the baker has come with the latest recipe.
struct BakerStatus {
  std::int64_t asked = 0;     ///< Counts the recipes that it has been given.
  std::int64_t finished = 0;  ///< The latest of those that is baked, or has failed.
  std::int64_t shown = 0;     ///< The latest that is baked.
  std::string stage;
  double fraction = 0;
  std::string error;  ///< Of the one that finished.
  Value resolved;     ///< The last recipe that passed its checks.
  std::shared_ptr<const ShownBake> bake;

  std::int64_t seed_set = 0;                           ///< Changes when the pictures do.
  std::map<std::uint64_t, std::string> seed_pictures;  ///< Empty for a seed that fails.
};

/// Bakes on a thread of its own. Each new recipe cancels the one before.
class Baker {
 public:
  /// `path` is the recipe's. `changed` is called, with no lock held, after the status changes.
  Baker(std::string path, int threads, std::function<void()> changed);
  ~Baker();
  Baker(const Baker&) = delete;
  Baker& operator=(const Baker&) = delete;

  void bake(std::string text);

  /// Draws these seeds whenever there is nothing to bake, and forgets any others.
  void want_seeds(std::vector<std::uint64_t> seeds);

  /// Bakes from the start if a file that it has read has changed, and has settled. Call it now and
  /// then, from one thread.
  void watch_inputs();

  [[nodiscard]] BakerStatus status() const;

 private:
  void work();
  void bake_latest(std::unique_lock<std::mutex>& lock);
  void draw_seed(std::unique_lock<std::mutex>& lock, std::uint64_t seed);
  void note_progress(std::string_view stage, double fraction);
  void note_recipe(const Recipe& recipe);
  [[nodiscard]] std::optional<std::uint64_t> next_seed() const;

  const std::string path_;
  const std::function<void()> changed_;

  mutable std::mutex mutex_;  ///< Guards the members down to `cancelled_`.
  std::condition_variable wake_;
  BakerStatus status_;
  std::string text_;
  std::vector<std::uint64_t> wanted_seeds_;
  Value seed_settings_;
  std::map<std::string, std::string> input_hashes_;
  std::chrono::steady_clock::time_point told_at_;
  bool inputs_changed_ = false;
  bool stopping_ = false;
  std::atomic<bool> cancelled_ = false;

  struct Stamps {
    FileStamp last{}, compared{-1};
  };
  std::map<std::string, Stamps> stamps_;  ///< The watching thread's.
  LiveBake live_;                         ///< The baking thread's.
  std::thread thread_;
};

}  // namespace shatter
