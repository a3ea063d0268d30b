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

// The bytes of a texel's colour, undoing the sampler's sRGB decoding if there was any.
ivec3 shatterBytes(vec4 texel, bool srgb) {
  vec3 value = texel.xyz;
  if (srgb) {
    vec3 curve = 1.055 * pow(abs(value), vec3(0.41666667, 0.41666667, 0.41666667)) - 0.055;
    value = mix(12.92 * value, curve, step(vec3(0.0031308, 0.0031308, 0.0031308), value));
  }
  return ivec3(value * 255.0 + 0.5);
}

const int SHATTER_SHARD_COUNT = 5;
const int SHATTER_FRAME_COUNT = 24;
const int SHATTER_FPS = 12;
const int SHATTER_FIRST_TEXEL = 12320435;
const vec3 SHATTER_BOX_MIN = vec3(-1.402858377e+00, -1.866654634e+00, -1.812000036e+00);
const vec3 SHATTER_BOX_MAX = vec3(5.579560399e-01, 7.701362371e-01, 2.604594827e-01);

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
