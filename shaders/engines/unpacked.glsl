// A dense or keyed texture that an adapter has unpacked into floats. First comes each shard's
// pivot, then the frame at which each crack shows, and then for each shard and frame: the offset
// with the scale, the rotation, and if there are chunks the pivot of the shard's own chunk. No
// address depends on a fetch. The adapter declares the constants.

struct ShatterBake {
  bool damaged;
  int shardCount;
  int frameCount;
  int fps;
};

vec4 shatterTexel(int address) {
  return shatterFetch(ivec2(address & ((1 << SHATTER_ROW_BITS) - 1), address >> SHATTER_ROW_BITS));
}

ShatterBake shatterOpen() {
  ShatterBake bake;
  bake.damaged = false;
  bake.shardCount = SHATTER_SHARD_COUNT;
  bake.frameCount = SHATTER_FRAME_COUNT;
  bake.fps = SHATTER_FPS;
  return bake;
}

int shatterShard(ShatterBake bake, float v) {
  return int(v * float(bake.shardCount));
}

int shatterSlot(int shard, int frame) {
  int slot = shard * SHATTER_STORED_FRAMES + min(frame, SHATTER_STORED_FRAMES - 1);
  return SHATTER_SHARD_COUNT + SHATTER_CRACK_COUNT + slot * SHATTER_POSE_TEXELS;
}

int shatterCrackWord(ShatterBake bake, int index) {
  return int(shatterTexel(SHATTER_SHARD_COUNT + index).x);
}

ShatterPose shatterPose(ShatterBake bake, int shard, int crack, float seconds) {
  float frame = shatterFrame(seconds, bake.fps, bake.frameCount);
  float t = frame - floor(frame);
  int before = shatterSlot(shard, int(frame));
  int after = shatterSlot(shard, int(ceil(frame)));
  vec4 start = shatterTexel(before);
  vec4 turned = shatterTexel(before + 1);

  ShatterPose pose = shatterRestPose();
  pose.centre = shatterTexel(shard).xyz;
  pose.pivot = pose.centre;
  if (SHATTER_POSE_TEXELS == 3) {
    // Where a chunk splits, the pose before is about another pivot.
    pose.pivot = shatterTexel(after + 2).xyz;
    start += vec4(shatterSwing(turned, pose.pivot - shatterTexel(before + 2).xyz), 0.0);
  }
  vec4 now = start + (shatterTexel(after) - start) * t;
  pose.offset = now.xyz;
  pose.scale = now.w;
  pose.rotation = shatterBlend(turned, shatterTexel(after + 1), t);
  if (SHATTER_CRACK_COUNT > 0) {
    int shows = shatterCrackWord(bake, max(crack, 0));
    if (crack >= 0 && int(ceil(frame)) < shows) {
      pose.scale = 0.0;
    }
  }
  return pose;
}
