// Dust. Each point has a shard, a position and a normal at rest, and the time at which it is born.

// Where a point is if it stays on its shard.
vec3 shatterDustOnShard(ShatterBake bake, int shard, vec3 rest, float seconds) {
  return shatterPosition(shatterPose(bake, shard, -1, seconds), rest);
}

// Three numbers from -1 to 1 that depend only on a point's index.
vec3 shatterDustScatter(int index) {
  uint bits = uint(index) * 2654435769u + 1u;
  bits = (bits ^ (bits >> 15u)) * 2246822519u;
  bits = (bits ^ (bits >> 13u)) * 3266489917u;
  return vec3(uvec3(bits, bits >> 10u, bits >> 20u) & 1023u) / 511.5 - 1.0;
}

// Where a point is if it leaves its shard when it is born, and the air slows it down. It starts at
// its shard's speed, and puffs out from the face by about `spread` metres. It is on its shard until
// then. Nothing stops it at the ground: clamp Y for that.
vec3 shatterDustDrift(ShatterBake bake, int shard, vec3 rest, vec3 restNormal, float born,
                      int index, float spread, float seconds) {
  float age = max(seconds - born, 0.0);
  ShatterPose birth = shatterPose(bake, shard, -1, min(seconds, born));
  vec3 start = shatterPosition(birth, rest);
  float frameTime = 1.0 / float(bake.fps);
  vec3 velocity = (shatterDustOnShard(bake, shard, rest, born + frameTime) - start) / frameTime;

  vec3 scatter = shatterDustScatter(index);
  float slowing = 0.22 + 0.16 * scatter.x;  // Seconds. Fine dust stops sooner than grit.
  float travelled = 1.0 - exp(-age / slowing);
  vec3 puff = 0.6 * shatterDirection(birth, restNormal) + scatter * length(scatter) * 0.7;
  vec3 sinking = vec3(0.0, -3.0 * slowing * (age - slowing * travelled), 0.0);
  return start + velocity * (slowing * travelled) + (puff * travelled + sinking) * spread;
}

// From 0 to 1: nothing before birth, a quick rise, and a slow fade that ends after `lifetime`.
float shatterDustOpacity(float born, float lifetime, float seconds) {
  float life = clamp((seconds - born) / lifetime, 0.0, 1.0);
  return smoothstep(0.0, 0.03, life) * (1.0 - life) * (1.0 - life);
}
