#include "studio/open_recipe.h"

#include <utility>

#include "base/paths.h"
#include "base/text.h"
#include "platform/save_file.h"
#include "platform/write_files.h"
#include "recipe/document.h"
#include "recipe/edit_recipe.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

constexpr std::size_t most_undo_steps = 500;

bool is_recipe_of(const std::string& recipe, const std::string& mesh) {
  try {
    const Document document = parse_document(InputFiles().read_text(recipe), recipe);
    return identity_of(path_beside(recipe, document.root.at("input").text())) == identity_of(mesh);
  } catch (const Error&) {
    return false;
  }
}

/// The mesh's own recipe, or else a name that is free.
std::string recipe_beside(const std::string& mesh) {
  for (int number = 1;; ++number) {
    const std::string suffix = number == 1 ? "" : fmt::format("_{}", number);
    std::string path = path_beside(mesh, default_name(mesh) + suffix + ".toml");
    if (kind_of_file(path) == FileKind::missing || is_recipe_of(path, mesh)) return path;
  }
}

}  // namespace

OpenRecipe::OpenRecipe(const std::string& input, const Overrides& overrides)
    : path_(is_recipe_path(input) ? input : recipe_beside(input)) {
  (void)InputFiles().read(input);  // It says what is wrong with a file.
  on_disk_ = saved_bytes(path_);
  // As `shatter bake` takes a mesh.
  bytes_ = on_disk_.value_or(
      fmt::format("input = {}\n\n[[force]]\ntype = \"explosion\"\n", to_toml(base_name(input))));
  std::string edited = bytes_;
  for (const Override& setting : overrides) edited = edited_recipe(edited, path_, setting);
  if (!overrides.empty()) {
    InputFiles files;
    (void)load_recipe_text(files, decode_text(bytes_), path_, overrides);
  }
  change(std::move(edited));
}

void OpenRecipe::change(std::string bytes) {
  if (bytes == bytes_) return;
  past_.push_back(std::exchange(bytes_, std::move(bytes)));
  if (past_.size() > most_undo_steps) past_.pop_front();
  future_.clear();
}

void OpenRecipe::change_text(const std::string& text) {
  if (text == decode_text(bytes_)) return;
  constexpr std::string_view mark = "\xef\xbb\xbf";
  const bool has_returns = bytes_.find("\r\n") != std::string::npos;
  std::string bytes(bytes_.starts_with(mark) ? mark : "");
  for (const char c : decode_text(text)) {
    if (c == '\n' && has_returns) bytes += '\r';
    bytes += c;
  }
  change(std::move(bytes));
}

void OpenRecipe::undo() {
  if (past_.empty()) return;
  future_.push_back(std::exchange(bytes_, std::move(past_.back())));
  past_.pop_back();
}

void OpenRecipe::redo() {
  if (future_.empty()) return;
  past_.push_back(std::exchange(bytes_, std::move(future_.back())));
  future_.pop_back();
}

bool OpenRecipe::watch_disk() {
  // A file that is still changing may be half saved.
  const FileStamp stamp = stamp_of(path_);
  if (std::exchange(last_stamp_, stamp) != stamp) return false;
  return std::exchange(read_stamp_, stamp) != stamp && read_disk();
}

bool OpenRecipe::read_disk() {
  std::optional<std::string> now = saved_bytes(path_);
  if (now == on_disk_) return false;
  const bool had_no_edits = is_saved() || (!on_disk_ && past_.empty());
  on_disk_ = std::move(now);
  if (on_disk_ && had_no_edits) change(*on_disk_);
  has_conflict_ = on_disk_ && !is_saved();
  return true;
}

void OpenRecipe::take_from_disk() {
  read_disk();
  if (on_disk_) change(*on_disk_);
  has_conflict_ = false;
}

bool OpenRecipe::save(bool overwrite) {
  read_disk();
  if (!is_saved()) {
    if (has_conflict_ && !overwrite) return false;
    save_file(path_, bytes_);
    on_disk_ = bytes_;
  }
  has_conflict_ = false;
  return true;
}

}  // namespace shatter
