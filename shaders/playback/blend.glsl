// A bake that bends. A vertex near a bent bond has a blend in place of its crack: a list of shards,
// each with a weight and the frame at which it tears away. Their poses are mixed as dual
// quaternions, so every copy of a seam goes to one place, and a bent bar keeps its thickness. That
// alone would leave a kink where it was; the arms, toward the shards' middles, round it off.

ShatterPose shatterPose(ShatterBake bake, int shard, int crack, float seconds) {
  int blend = crack < -2 ? -3 - crack : crack;
  int address = 0;
  int head = 0;
  int ownCrack = crack;
  if (blend >= SHATTER_FIRST_BLEND && !bake.damaged) {
    address = shatterCrackWord(bake, blend);
    head = shatterCrackWord(bake, address);
    ownCrack = shatterCrackWord(bake, address + 1) - 1;
  }
  int count = min(head & 255, 64);
  ShatterPose own = shatterShardPose(bake, shard, ownCrack, seconds);
  if (count == 0 || own.scale <= 0.0) {
    return own;
  }

  float frame = shatterFrame(seconds, bake.fps, bake.frameCount);
  ShatterPose first = own;
  vec4 turn = vec4(0.0, 0.0, 0.0, 0.0);
  vec4 dual = turn;
  vec3 arms = turn.xyz;
  vec3 swings = turn.xyz;
  float total = 0.0;
  for (int i = 0; i < count; i++) {
    int at = address + 2 + 3 * i;
    int entry = shatterCrackWord(bake, at);
    int other = entry & 131071;
    float holds = clamp(float(shatterCrackWord(bake, at + 1)) - frame, 0.0, 1.0);
    float weight = float(entry >> 17) * holds * (other == shard ? 1.0 : own.scale);
    if (weight > 0.0) {
      ShatterPose pose = own;
      if (other != shard) {
        pose = shatterShardPose(bake, other, -1, seconds);
      }
      if (total == 0.0) {
        first = pose;
      }
      vec4 q = pose.rotation * (dot(pose.rotation, first.rotation) < 0.0 ? -weight : weight);
      vec3 t = pose.offset + shatterSwing(pose.rotation, first.pivot - pose.pivot);
      turn += q;
      dual += vec4(q.w * t + cross(t, q.xyz), -dot(t, q.xyz));
      int word = shatterCrackWord(bake, at + 2);
      vec3 arm = weight * (vec3(ivec3(word & 255, (word >> 8) & 255, word >> 16)) - 128.0);
      arms += arm;
      swings += shatterSwing(pose.rotation, arm);
      total += weight;
    }
  }
  if (total > 0.0) {
    own.pivot = first.pivot;
    own.rotation = normalize(turn);
    vec3 moved = turn.w * dual.xyz - dual.w * turn.xyz + cross(turn.xyz, dual.xyz);
    vec3 rounding = (swings - shatterSwing(own.rotation, arms)) / total;
    own.offset = moved / dot(turn, turn) + rounding * exp2(float((head >> 8) - 64));
  }
  return own;
}
