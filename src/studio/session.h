#pragma once

#include "platform/http/local_server.h"
#include "studio/baker.h"
#include "studio/open_recipe.h"

namespace shatter {

struct StudioOptions {
  std::string input;  ///< A recipe or a mesh.
  std::string folder = "out";
  Overrides overrides;
  int threads = 0;
};

/// One recipe in the studio, and the answers to its page. docs/internals/studio.md lists them.
class StudioSession {
 public:
  /// Begins to bake. Throws if the input cannot be read, or a flag is wrong.
  explicit StudioSession(StudioOptions options);

  /// Safe to call on several threads.
  [[nodiscard]] HttpReply answer(const HttpRequest& request);

  /// Takes up changes to the recipe and its inputs. Call it now and then, from one thread.
  void watch_files();

  /// Ends the requests that are waiting, and any export that has not finished.
  void close();

  [[nodiscard]] const std::string& recipe_path() const { return recipe_.path(); }
  [[nodiscard]] bool has_unsaved_edits();

 private:
  [[nodiscard]] HttpReply fetch(const HttpRequest& request);
  [[nodiscard]] HttpReply post(const std::string& path, const Value& body);
  [[nodiscard]] HttpReply export_bake();
  [[nodiscard]] bool change_recipe(const std::string& path, const Value& body);

  // These three need `mutex_` held.
  [[nodiscard]] Value state();
  void publish_recipe();
  void tell();

  const StudioOptions options_;
  std::mutex mutex_, export_mutex_;
  std::condition_variable news_;
  std::int64_t version_ = 1;
  std::atomic<bool> closed_ = false;
  OpenRecipe recipe_;
  std::optional<std::string> baked_bytes_;
  Value export_progress_;
  Baker baker_;  ///< Last, since its thread uses the others.
};

}  // namespace shatter
