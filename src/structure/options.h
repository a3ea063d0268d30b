#pragma once

namespace shatter {

/// How shards hold on to the shards that they touch.
struct BondOptions {
  bool enabled = false;
  double strength = 1;      ///< Multiplies the material's.
  double level_factor = 2;  ///< How much stronger the bonds of each deeper level are.
  bool overload = false;    ///< Whether weight, contacts and inertia break brittle bonds.
};

}  // namespace shatter
