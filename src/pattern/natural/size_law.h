#pragma once

#include <vector>

#include "pattern/layout.h"

namespace shatter {

/// The volumes of `count` fragments as shares of the whole, largest first. Below a cut-off, the
/// number above a mass m falls as m^(-2/3) in a solid and nearly as m^(-1/2) in a plate (Åström and
/// others, Phys. Rev. E 70, 026104). `flatness` runs from 0 for the first to 1 for the second.
[[nodiscard]] std::vector<double> fragment_shares(int count, double flatness);

/// 0 if `count` like fragments of the body would be far narrower than it is thick, and 1 if they
/// would be far wider.
[[nodiscard]] double flatness_of(const Surface& surface, bool shell, int count);

}  // namespace shatter
