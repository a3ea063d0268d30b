#pragma once

#include "physics/options.h"

namespace shatter {

class Keys;

/// Adds `[[stage]]` and `[rebuild]`, ahead of `[simulation]`, whose default they change.
void clip_keys(Keys& keys, SimulationOptions& options);

/// Adds `stage` to a force, a projectile or a collider.
void stage_key(Keys& keys, std::string& stage);

/// Adds the keys with which a collider follows the animation of its mesh.
void followed_keys(Keys& keys, ColliderOptions& collider);

}  // namespace shatter
