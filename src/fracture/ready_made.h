#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/shards.h"

namespace shatter {

/// Takes each of `parts` as a shard and an object, with no bonds yet. The first has the materials
/// and object names of all.
[[nodiscard]] Fracture side_by_side(std::vector<Solid> parts);

void bond_within(Fracture& fracture, double distance);

/// The same, at the first of these shares of the model's size that holds the most together.
void bond_at_best_distance(Fracture& fracture, std::span<const double> shares);

/// Puts `parts` side by side, and bonds those within `contact_distance` of each other. Unset, that
/// is the least of a few distances that holds the most parts together.
[[nodiscard]] Fracture from_ready_made(std::vector<Solid> parts,
                                       std::optional<double> contact_distance);

}  // namespace shatter
