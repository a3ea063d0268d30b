#pragma once

namespace shatter {

/// What a model is made of. The defaults are those of a plain, stone-like solid.
struct Substance {
  double density = 2400;  ///< kg/m^3
  double friction = 0.6;
  double restitution = 0.1;
  double strength = 3e6;         ///< Pa, in tension.
  double youngs_modulus = 30e9;  ///< Pa
  double poisson_ratio = 0.2;
  double ductility = 0;  ///< Degrees that a bond bends before it tears. 0 is brittle.

  /// The share of its strength that a bond keeps once it has yielded. Metal keeps all, but cracked
  /// glass hangs by its film alone, and snapped wood by a few fibres.
  double residual = 1;
};

}  // namespace shatter
