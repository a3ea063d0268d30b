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

// Dense and keyed textures. Each texel is a word of 24 bits, and they are numbered row by row.

struct ShatterBake {
  bool damaged;
  int shardCount;
  int frameCount;
  int fps;
  ivec2 size;
  int rowBits;
  bool flipped;
  bool srgb;
  int flags;
  int planeStride;
  float positionStep;
};

// A list with an item for each frame from the first on, or for each key.
struct ShatterList {
  int address;
  int count;
  int first;
  int rotationBits;
};

ivec3 shatterTexel(ShatterBake bake, int address) {
  int row = address >> bake.rowBits;
  if (bake.flipped) {
    row = bake.size.y - 1 - row;
  }
  return shatterBytes(shatterFetch(ivec2(address & (bake.size.x - 1), row)), bake.srgb);
}

int shatterWord(ShatterBake bake, int address) {
  ivec3 bytes = shatterTexel(bake, address);
  return bytes.x | (bytes.y << 8) | (bytes.z << 16);
}

ShatterBake shatterOpen() {
  ShatterBake bake;
  vec4 marker = shatterFetch(ivec2(0, 0));
  bake.size = shatterSize();
  bake.rowBits = int(log2(float(bake.size.x)) + 0.5);
  bake.flipped = marker.y < marker.z;
  bake.srgb = marker.x < 0.36;
  int check = shatterWord(bake, 1);
  bake.flags = shatterWord(bake, 2);
  bake.shardCount = shatterWord(bake, 3);
  bake.frameCount = shatterWord(bake, 4);
  bake.fps = shatterWord(bake, 5);
  int stride = shatterWord(bake, 6);
  int stepBits = shatterWord(bake, 7);
  bake.planeStride = stride * 4;
  bake.positionStep = intBitsToFloat(stepBits << 8);
  int sum = check + bake.flags + bake.shardCount + bake.frameCount + bake.fps + stride + stepBits;
  sum = (sum + bake.size.x * 257 + bake.size.y) & 16777215;
  bake.damaged = check != 846595 || sum != shatterWord(bake, 8) || (bake.flags >> 16) != 1;
  return bake;
}

// The shard at a V of the merged OBJ.
int shatterShard(ShatterBake bake, float v) {
  return int(v * float(bake.shardCount));
}

// The shard table follows the header, with a word for each shard in each of its columns.
int shatterCell(ShatterBake bake, int column, int shard) {
  return 16 + column * bake.shardCount + shard;
}

vec3 shatterPivot(ShatterBake bake, int shard) {
  ivec3 bits = shatterTexel(bake, shatterCell(bake, 0, shard));
  bits = bits | (shatterTexel(bake, shatterCell(bake, 1, shard)) << 8);
  bits = bits | (shatterTexel(bake, shatterCell(bake, 2, shard)) << 16);
  bits = bits | (shatterTexel(bake, shatterCell(bake, 3, shard)) << 24);
  return intBitsToFloat(bits);
}

ShatterList shatterList(ShatterBake bake, int column, int shard) {
  int low = shatterWord(bake, shatterCell(bake, column, shard));
  int middle = shatterWord(bake, shatterCell(bake, column + 1, shard));
  int high = shatterWord(bake, shatterCell(bake, column + 2, shard));
  ShatterList list;
  list.address = low | ((middle >> 17) << 24);
  list.count = middle & 131071;
  list.first = high & 131071;
  list.rotationBits = high >> 17;
  return list;
}

// The address of a frame's item. The first and the last hold for all time before and after.
int shatterItem(ShatterList list, int frame) {
  return list.address + max(0, min(frame - list.first, list.count - 1));
}

// Three signed numbers of two or three bytes each, a plane apart, with the low bytes first.
vec3 shatterNumbers(ShatterBake bake, int address, bool wide) {
  ivec3 value = shatterTexel(bake, address);
  value = value | (shatterTexel(bake, address + bake.planeStride) << 8);
  if (wide) {
    value = value | (shatterTexel(bake, address + 2 * bake.planeStride) << 16);
  }
  return vec3(value) - (wide ? 8388608.0 : 32768.0);
}

vec3 shatterOffset(ShatterBake bake, int address) {
  return shatterNumbers(bake, address, (bake.flags & 2) != 0) * bake.positionStep;
}

vec4 shatterRotation(ShatterBake bake, int address, int bits) {
  int plane = (bake.flags & 2) != 0 ? 3 : 2;
  vec3 s = shatterNumbers(bake, address + plane * bake.planeStride, (bake.flags & 4) != 0);
  s = s / float((1 << bits) - 1);
  float square = dot(s, s);
  return vec4(2.0 * s, 1.0 - square) / (1.0 + square);
}

// The motion of a shard that is loose, or leads a chunk.
ShatterPose shatterTrack(ShatterBake bake, int shard, float frame) {
  ShatterList track = shatterList(bake, 4, shard);
  int before = shatterItem(track, int(frame));
  int after = shatterItem(track, int(frame) + 1);
  float t = frame - floor(frame);
  vec3 sag = vec3(0.0, 0.0, 0.0);

  if ((bake.flags & 1) != 0) {
    // The plane before the poses has each key's frame, doubled, plus 1 if free fall follows.
    before = track.address;
    after = track.address + track.count - 1;
    for (int i = 0; i < 17 && after - before > 1; i++) {
      int middle = (before + after) >> 1;
      if ((shatterWord(bake, middle - bake.planeStride) >> 1) <= int(frame)) {
        before = middle;
      } else {
        after = middle;
      }
    }
    int key = shatterWord(bake, before - bake.planeStride);
    float span = float(max((shatterWord(bake, after - bake.planeStride) >> 1) - (key >> 1), 1));
    float since = clamp(frame - float(key >> 1), 0.0, span);
    t = since / span;
    if ((key & 1) != 0) {
      ivec3 gravity = ivec3(shatterWord(bake, 9), shatterWord(bake, 10), shatterWord(bake, 11));
      sag = intBitsToFloat(gravity << 8) * (0.5 * since * (since - span));
    }
  }

  ShatterPose pose = shatterRestPose();
  pose.pivot = shatterPivot(bake, shard);
  vec3 start = shatterOffset(bake, before);
  pose.offset = start + (shatterOffset(bake, after) - start) * t + sag;
  pose.rotation = shatterBlend(shatterRotation(bake, before, track.rotationBits),
                               shatterRotation(bake, after, track.rotationBits), t);
  return pose;
}

ShatterPose shatterPose(ShatterBake bake, int shard, int crack, float seconds) {
  if (bake.damaged) {
    return shatterRestPose();
  }
  float frame = shatterFrame(seconds, bake.fps, bake.frameCount);
  int next = int(ceil(frame));
  int column = 7;

  // Every shard of a chunk does the same sums on the same track, so no gap opens between them.
  int owner = shard;
  if ((bake.flags & 8) != 0) {
    owner = shatterWord(bake, shatterItem(shatterList(bake, column, shard), next));
    column += 3;
  }
  ShatterPose pose = shatterTrack(bake, owner, frame);
  pose.centre = pose.pivot;

  if ((bake.flags & 16) != 0) {
    ShatterList scales = shatterList(bake, column, shard);
    float start = float(shatterWord(bake, shatterItem(scales, int(frame))));
    float end = float(shatterWord(bake, shatterItem(scales, next)));
    pose.scale = (start + (end - start) * (frame - floor(frame))) / 32768.0;
    if (pose.scale < 1.0) {
      pose.centre = shatterPivot(bake, shard);
    }
    column += 3;
  }
  if ((bake.flags & 32) != 0 && crack >= 0) {
    if (next < shatterWord(bake, shatterCell(bake, column, crack))) {
      pose.scale = 0.0;
    }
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
