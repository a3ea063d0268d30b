// Each bond is an instance: a strip of four corners between the pivots of its shards.
in vec4 from;   // The pivot at rest, and the shard.
in vec4 to;
in vec3 facts;  // Its shade by strength and by when it breaks, and the frame when it does.

uniform float explode;
uniform vec3 explodeFrom;
uniform float byBreak;
uniform float frame;
uniform vec3 pixel;  // The size of one on the screen, in X and Y.

out vec3 vColor;

vec4 seen(ShatterBake bake, vec4 end) {
  vec3 at = shatterPosition(shatterPose(bake, int(end.w), -1, shatterTime), end.xyz);
  return viewProjection * vec4(at + explode * (at - explodeFrom), 1.0);
}

// As bond_color() in src/preview/guide_lines.cpp.
vec3 bondColor(float shade) {
  const vec3 middle = vec3(1.0, 0.88, 0.35);
  if (shade < 0.0) return vec3(0.2, 0.22, 0.26);
  return shade < 0.5 ? mix(vec3(1.0, 0.25, 0.2), middle, 2.0 * shade)
                     : mix(middle, vec3(0.2, 0.65, 1.0), 2.0 * shade - 1.0);
}

void main() {
  ShatterBake bake = shatterOpen();
  vec4 a = seen(bake, from);
  vec4 b = seen(bake, to);
  vec2 run = normalize((b.xy / b.w - a.xy / a.w) / pixel.xy + 1e-6);
  gl_Position = gl_VertexID < 2 ? a : b;
  gl_Position.xy += vec2(-run.y, run.x) * pixel.xy * gl_Position.w * (gl_VertexID % 2 == 0 ? 1.0 : -1.0);
  bool broken = frame > 0.0 && facts.z >= 0.0 && frame >= facts.z;
  if (broken || min(a.w, b.w) <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  vColor = bondColor(byBreak > 0.0 ? facts.y : facts.x);
}
