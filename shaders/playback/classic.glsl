// Classic textures: a row for each shard, and in it a position and a quaternion for each frame.

struct ShatterBake {
  bool damaged;
  int shardCount;
  int frameCount;
  int fps;
  bool flipped;
  bool srgb;
};

int shatterWord(ivec2 texel, bool srgb) {
  ivec3 bytes = shatterBytes(shatterFetch(texel), srgb);
  return bytes.x | (bytes.y << 8) | (bytes.z << 16);
}

// There is no header. The first quaternion of a row is mid-grey, which reveals sRGB decoding and
// damage, and the first position of shard 0 tells which way is up.
ShatterBake shatterOpen() {
  ShatterBake bake;
  bake.shardCount = SHATTER_SHARD_COUNT;
  bake.frameCount = SHATTER_FRAME_COUNT;
  bake.fps = SHATTER_FPS;
  bake.srgb = shatterFetch(ivec2(1, 0)).x < 0.36;
  bake.flipped = shatterWord(ivec2(0, 0), bake.srgb) != SHATTER_FIRST_TEXEL;
  int row = bake.flipped ? bake.shardCount - 1 : 0;
  ivec2 size = shatterSize();
  bake.damaged = size.x != 2 * bake.frameCount || size.y != bake.shardCount ||
                 shatterWord(ivec2(0, row), bake.srgb) != SHATTER_FIRST_TEXEL ||
                 shatterWord(ivec2(1, row), bake.srgb) != 8421504;
  return bake;
}

// The shard at a V of the merged OBJ.
int shatterShard(ShatterBake bake, float v) {
  return int(v * float(bake.shardCount));
}

vec4 shatterTexel(ShatterBake bake, int column, int shard) {
  vec4 texel = shatterFetch(ivec2(column, bake.flipped ? bake.shardCount - 1 - shard : shard));
  return vec4(vec3(shatterBytes(texel, bake.srgb)), floor(texel.w * 255.0 + 0.5));
}

// A classic texture has no room for cracks, so none is ever hidden.
ShatterPose shatterPose(ShatterBake bake, int shard, int crack, float seconds) {
  ShatterPose pose = shatterRestPose();
  if (bake.damaged) {
    return pose;
  }
  float frame = shatterFrame(seconds, bake.fps, bake.frameCount);
  int before = 2 * int(frame);
  int after = 2 * int(ceil(frame));
  float t = frame - floor(frame);

  vec3 rest = shatterTexel(bake, 0, shard).xyz;
  vec4 start = shatterTexel(bake, before, shard);
  vec4 now = start + (shatterTexel(bake, after, shard) - start) * t;
  vec3 cell = (SHATTER_BOX_MAX - SHATTER_BOX_MIN) / 255.0;
  pose.pivot = SHATTER_BOX_MIN + rest * cell;
  pose.offset = (now.xyz - rest) * cell;
  pose.rotation = shatterBlend(normalize(shatterTexel(bake, before + 1, shard) - 128.0),
                               normalize(shatterTexel(bake, after + 1, shard) - 128.0), t);
  pose.centre = pose.pivot;
  pose.scale = now.w < 255.0 ? now.w / 255.0 : 1.0;
  return pose;
}
