#pragma once

#include "structure/bond_graph.h"

namespace shatter {

/// Finds the section of an anchored chunk that the weight beyond it stresses most, and breaks it if
/// that is more than it bears. Returns the bonds that broke.
std::vector<Index> break_overloaded(BondGraph& graph, std::span<const Index> chunk,
                                    const Vec3& gravity, int frame);

}  // namespace shatter
