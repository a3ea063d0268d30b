#pragma once

#include <optional>

#include "scene/shards.h"

namespace shatter {

/// Applies Fracture::joints. The fracture must outlive it.
class JointStrengths {
 public:
  explicit JointStrengths(const Fracture& fracture);

  /// Of the last rule that fits a contact at `centre`.
  [[nodiscard]] std::optional<double> between(const std::array<Index, 2>& shards,
                                              const Vec3& centre) const;

  [[nodiscard]] bool fits(std::size_t rule, const std::array<Index, 2>& shards,
                          const Vec3& centre) const;

 private:
  const Fracture* fracture_;
  std::vector<std::optional<ZoneTest>> zones_;  ///< Per rule.
};

/// Sets Bond::strength wherever a rule fits.
void apply_joints(Fracture& fracture);

}  // namespace shatter
