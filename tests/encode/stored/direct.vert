#version 300 es
// Replays a break. Draw the merged OBJ with it, bind the PNG, and advance shatterTime.
precision highp float;
precision highp int;

in vec3 position;
in vec3 normal;
in vec2 uv;

uniform highp sampler2D shatterTexture;
uniform float shatterTime;  // Seconds. Blends between frames, and holds at both ends.
uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;

out vec3 vNormal;     // World space.
out vec3 vPosition;   // World space.
out float vInterior;  // 1 on cut faces, 0 on the original surface.
out float vDamaged;   // 1 if the texture was compressed or resized.

vec4 shatterFetch(ivec2 texel) {
  return texelFetch(shatterTexture, texel, 0);
}

ivec2 shatterSize() {
  return textureSize(shatterTexture, 0);
}

// The decoder. Declare these two functions before it:
//
//   vec4 shatterFetch(ivec2 texel)   one texel of level 0, unfiltered
//   ivec2 shatterSize()              the size of level 0
//
// and use it like this:
//
//   ShatterBake bake = shatterOpen();
//   ShatterPose pose = shatterPose(bake, shatterShard(bake, uv.y), shatterCrack(uv.x), seconds);
//   position = shatterPosition(pose, position);
//   normal = shatterDirection(pose, normal);
//
// bake.damaged is true if the texture was compressed or resized. Every pose is then the rest pose.
// Space is the model's own: right-handed, Y up, in metres.

struct ShatterPose {
  vec3 pivot;     // The point, at rest, that the rotation is about.
  vec3 offset;    // How far that point has moved.
  vec4 rotation;  // A unit quaternion.
  vec3 centre;    // The point, at rest, that the shard shrinks to.
  float scale;    // 1 at full size; 0 when gone, and for a crack that is still hidden.
};

ShatterPose shatterRestPose() {
  ShatterPose pose;
  pose.pivot = vec3(0.0, 0.0, 0.0);
  pose.offset = vec3(0.0, 0.0, 0.0);
  pose.rotation = vec4(0.0, 0.0, 0.0, 1.0);
  pose.centre = vec3(0.0, 0.0, 0.0);
  pose.scale = 1.0;
  return pose;
}

// How far a rotation moves the tip of a vector: exactly zero when nothing has turned.
vec3 shatterSwing(vec4 q, vec3 arm) {
  return 2.0 * cross(q.xyz, cross(q.xyz, arm) + q.w * arm);
}

vec3 shatterPosition(ShatterPose pose, vec3 rest) {
  vec3 sized = rest;
  if (pose.scale < 1.0) {
    sized = pose.centre + pose.scale * (rest - pose.centre);
  }
  return sized + (pose.offset + shatterSwing(pose.rotation, sized - pose.pivot));
}

// For normals and tangents.
vec3 shatterDirection(ShatterPose pose, vec3 rest) {
  return rest + shatterSwing(pose.rotation, rest);
}

// The crack at a U of the merged OBJ. Below 0 for a face that is never hidden.
int shatterCrack(float u) {
  return int(u + 0.5) - 2;
}

// Time in frames, held at both ends. A whole frame stays whole in spite of rounding.
float shatterFrame(float seconds, int fps, int frameCount) {
  float frame = clamp(seconds * float(fps), 0.0, float(frameCount - 1));
  float whole = floor(frame + 0.5);
  return abs(frame - whole) <= 0.0000004 * whole ? whole : frame;
}

// Turns from a to b the short way round. The series evens out the speed without trigonometry,
// whose precision differs between GPUs.
vec4 shatterBlend(vec4 a, vec4 b, float t) {
  float cosine = dot(a, b);
  float e = 1.0 - abs(cosine);
  float u = 2.0 * t - 1.0;
  float s = t - 0.5 * u * (1.0 - u * u) * e * (5.0 + e * (1.0 + u * u)) / 30.0;
  return normalize(a * (1.0 - s) + b * (cosine < 0.0 ? -s : s));
}

// The unit quaternion of three modified Rodrigues parameters.
vec4 shatterRodrigues(vec3 s) {
  float square = dot(s, s);
  return vec4(2.0 * s, 1.0 - square) * (1.0 / (1.0 + square));
}

// The bytes of a texel's colour, undoing the sampler's sRGB decoding if there was any. Two roots
// follow the sRGB curve to within 0.09 of a byte, at a fraction of the cost of pow().
ivec3 shatterBytes(vec4 texel, bool srgb) {
  vec3 bytes = texel.xyz * 255.0;
  if (srgb) {
    vec3 root = sqrt(texel.xyz);
    vec3 curve = 212.2287 * root + 76.3354 * sqrt(root) - 13.9735 * texel.xyz - 19.6793;
    bytes = min(3294.6 * texel.xyz, max(curve, 10.0));
  }
  return ivec3(bytes + 0.5);
}

const int SHATTER_SHARD_COUNT = 5;
const int SHATTER_FRAME_COUNT = 24;
const int SHATTER_FPS = 12;
const int SHATTER_FIRST_FRAME = 0;
const int SHATTER_STORED_FRAMES = 24;
const int SHATTER_WIDTH = 64;
const int SHATTER_HEIGHT = 18;
const int SHATTER_ROW_BITS = 6;
const int SHATTER_TABLE_ROWS = 1;
const int SHATTER_PLANE_ROWS = 2;
const int SHATTER_BYTES = 2;
const int SHATTER_PIVOTS = 24;
const int SHATTER_CRACKS = 34;
const bool SHATTER_CHUNKS = true;
const bool SHATTER_SCALES = true;
const float SHATTER_POSITION_STEP = 2.828761935e-04;
const float SHATTER_ROTATION_STEP = 3.051850948e-05;
const float SHATTER_CELL = 2.430917230e-03;
const vec3 SHATTER_CORNER = vec3(-2.695612609e-01, 1.449663788e-01, -3.745154142e-01);
const vec3 SHATTER_MARKER = vec3(1.310000000e+02, 1.490000000e+02, 2.100000000e+01);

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
    vec3 shows = shatterTable(SHATTER_CRACKS + max(crack, 0));
    if (crack >= 0 && float(next) < shatterNumber(shows)) {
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

void main() {
  ShatterBake bake = shatterOpen();
  ShatterPose pose = shatterPose(bake, shatterShard(bake, uv.y), shatterCrack(uv.x), shatterTime);
  vec4 world = modelMatrix * vec4(shatterPosition(pose, position), 1.0);

  vNormal = normalize(transpose(inverse(mat3(modelMatrix))) * shatterDirection(pose, normal));
  vPosition = world.xyz;
  vInterior = uv.x > 0.0 ? 1.0 : 0.0;
  vDamaged = bake.damaged ? 1.0 : 0.0;
  gl_Position = viewProjectionMatrix * world;
}
