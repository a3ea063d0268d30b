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
