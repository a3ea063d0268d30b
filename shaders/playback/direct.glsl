// Direct textures. The constants above describe this one bake, so the compiler drops the features
// that it does not use, and no address depends on a fetch.
//
// The lower half of the image mirrors the upper, but that it has rotations where the upper has
// offsets. Both are read, so an upload that is upside down only swaps the two results.

// Set this if the sampler decodes the texture as sRGB and cannot be told not to.
const bool SHATTER_SRGB = false;

struct ShatterBake {
  bool damaged;
  int shardCount;
  int frameCount;
  int fps;
  bool flipped;
};

vec3 shatterTexel(int column, int row) {
  return vec3(shatterBytes(shatterFetch(ivec2(column, row)), SHATTER_SRGB));
}

vec3 shatterTable(int index) {
  return shatterTexel(index & (SHATTER_WIDTH - 1), index >> SHATTER_ROW_BITS);
}

float shatterNumber(vec3 bytes) {
  return bytes.x + 256.0 * bytes.y + 65536.0 * bytes.z;
}

ShatterBake shatterOpen() {
  ShatterBake bake;
  bake.shardCount = SHATTER_SHARD_COUNT;
  bake.frameCount = SHATTER_FRAME_COUNT;
  bake.fps = SHATTER_FPS;
  vec3 marker = shatterTable(0);
  bake.flipped = marker.y < marker.z;
  vec3 miss = (bake.flipped ? marker.xzy : marker) - SHATTER_MARKER;
  ivec2 size = shatterSize();
  bake.damaged = dot(miss, miss) > 0.5 || size.x != SHATTER_WIDTH || size.y != SHATTER_HEIGHT;
  return bake;
}

// The shard at a V of the merged OBJ.
int shatterShard(ShatterBake bake, float v) {
  return int(v * float(bake.shardCount));
}

// A shard's texel for a frame, in the upper half of the first plane.
ivec2 shatterSlot(int shard, int frame) {
  int slot = clamp(frame - SHATTER_FIRST_FRAME, 0, SHATTER_STORED_FRAMES - 1);
  slot += shard * SHATTER_STORED_FRAMES;
  return ivec2(slot & (SHATTER_WIDTH - 1), (slot >> SHATTER_ROW_BITS) + SHATTER_TABLE_ROWS);
}

// Three signed numbers, with their bytes `rows` apart and the low ones first.
vec3 shatterNumbers(int column, int row, int rows) {
  vec3 value = shatterTexel(column, row) + 256.0 * shatterTexel(column, row + rows);
  if (SHATTER_BYTES == 2) {
    return value - 32768.0;
  }
  return value + 65536.0 * (shatterTexel(column, row + 2 * rows) - 128.0);
}

// First, for each crack, the frame at which it shows.
int shatterCrackWord(ShatterBake bake, int index) {
  return int(shatterNumber(shatterTable(SHATTER_CRACKS + index)));
}

// The offset and the rotation in a slot.
ShatterPose shatterStored(ShatterBake bake, ivec2 slot) {
  vec3 upper = shatterNumbers(slot.x, slot.y, SHATTER_PLANE_ROWS);
  vec3 lower = shatterNumbers(slot.x, SHATTER_HEIGHT - 1 - slot.y, -SHATTER_PLANE_ROWS);
  ShatterPose pose = shatterRestPose();
  pose.offset = (bake.flipped ? lower : upper) * SHATTER_POSITION_STEP;
  pose.rotation = shatterRodrigues((bake.flipped ? upper : lower) * SHATTER_ROTATION_STEP);
  return pose;
}

ShatterPose shatterPose(ShatterBake bake, int shard, int crack, float seconds) {
  float frame = shatterFrame(seconds, bake.fps, bake.frameCount);
  float t = frame - floor(frame);
  int next = int(ceil(frame));
  ivec2 before = shatterSlot(shard, int(frame));
  ivec2 after = shatterSlot(shard, next);
  ShatterPose start = shatterStored(bake, before);
  ShatterPose end = shatterStored(bake, after);

  ShatterPose pose = shatterRestPose();
  vec3 own = shatterTable(SHATTER_PIVOTS + shard);
  pose.pivot = SHATTER_CORNER + own * SHATTER_CELL;
  if (SHATTER_CHUNKS) {
    // The shards of a chunk hold the same bytes, so no gap opens between them. Their offsets are
    // those of the middle of the model, which stays the same point when a chunk splits.
    vec3 chunk = shatterTexel(after.x, after.y + SHATTER_BYTES * SHATTER_PLANE_ROWS);
    pose.pivot = SHATTER_CORNER + chunk * SHATTER_CELL;
    vec3 arm = (chunk - 128.0) * SHATTER_CELL;
    start.offset += shatterSwing(start.rotation, arm);
    end.offset += shatterSwing(end.rotation, arm);
  }
  pose.offset = start.offset + (end.offset - start.offset) * t;
  pose.rotation = shatterBlend(start.rotation, end.rotation, t);
  pose.centre = pose.pivot;

  if (SHATTER_SCALES) {
    int rows = (SHATTER_BYTES + (SHATTER_CHUNKS ? 1 : 0)) * SHATTER_PLANE_ROWS;
    float was = shatterNumber(shatterTexel(before.x, before.y + rows));
    pose.scale = (was + (shatterNumber(shatterTexel(after.x, after.y + rows)) - was) * t) / 32768.0;
    if (pose.scale < 1.0) {
      vec3 fine = shatterTable(SHATTER_PIVOTS + SHATTER_SHARD_COUNT + shard);
      pose.centre = SHATTER_CORNER + (own + (fine - 128.0) / 255.0) * SHATTER_CELL;
    }
  }
  if (SHATTER_CRACKS > 0) {
    int shows = shatterCrackWord(bake, max(crack, 0));
    if (crack >= 0 && next < shows) {
      pose.scale = 0.0;
    }
  }
  if (bake.damaged) {
    pose.offset = vec3(0.0, 0.0, 0.0);
    pose.rotation = vec4(0.0, 0.0, 0.0, 1.0);
    pose.scale = 1.0;
  }
  return pose;
}
