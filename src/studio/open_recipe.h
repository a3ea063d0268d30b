#pragma once

#include <deque>
#include <optional>
#include <string>

#include "platform/files.h"
#include "recipe/override.h"

namespace shatter {

/// A recipe that is being edited: its bytes, what they were before, and the file that they go to.
class OpenRecipe {
 public:
  /// `input` is a recipe or a mesh. A mesh's recipe is the .toml file beside it, which is not
  /// written until it is saved. `overrides` become unsaved edits.
  OpenRecipe(const std::string& input, const Overrides& overrides);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] bool is_saved() const { return on_disk_ == bytes_; }
  [[nodiscard]] bool has_edits() const { return !is_saved() && !past_.empty(); }
  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }

  /// Whether the file has changed under unsaved edits.
  [[nodiscard]] bool has_conflict() const { return has_conflict_; }

  void change(std::string bytes);

  /// The same from an editor, which knows nothing of the file's line ends and byte order mark.
  void change_text(const std::string& text);

  void undo();
  void redo();

  /// Takes up a change on disk once it has settled, unless that would lose edits. True if the file
  /// has changed.
  bool watch_disk();

  /// Gives up the edits for what the file holds, which can be undone.
  void take_from_disk();

  /// False, with nothing written, if there is a conflict and `overwrite` is not set.
  bool save(bool overwrite);

 private:
  bool read_disk();

  std::string path_, bytes_;
  std::optional<std::string> on_disk_;
  bool has_conflict_ = false;
  std::deque<std::string> past_, future_;
  FileStamp last_stamp_{}, read_stamp_{};
};

}  // namespace shatter
