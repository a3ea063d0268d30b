#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.h"

namespace shatter {

/// Names for a message, of which only the first few are spelt out.
class NameList {
 public:
  explicit NameList(std::size_t most = 8) : most_(most) {}

  void add(const std::string& name) {
    if (std::ranges::count(names_, name) > 0) return;
    if (names_.size() < most_) return names_.push_back(name);
    ++others_;
  }

  [[nodiscard]] bool empty() const { return names_.empty(); }

  /// Such as `"a", "b" and 3 more`.
  [[nodiscard]] std::string text() const {
    std::string text;
    for (const std::string& name : names_) {
      if (!text.empty()) text += &name == &names_.back() && others_ == 0 ? " and " : ", ";
      text += name.empty() ? "an object with no name" : excerpt(name);
    }
    return others_ == 0 ? text : fmt::format("{} and {} more", text, others_);
  }

  /// The same, as the subject of a verb in the singular.
  [[nodiscard]] std::string each() const {
    return names_.size() > 1 ? "each of " + text() : text();
  }

 private:
  std::size_t most_;
  std::vector<std::string> names_;
  std::size_t others_ = 0;
};

}  // namespace shatter
