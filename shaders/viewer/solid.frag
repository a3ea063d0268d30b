
// The lights are those of src/preview/studio.cpp.

in vec3 vPosition;
in vec3 vNormal;

uniform highp sampler2DShadow shadowMap;
uniform mat4 sunProjection;
uniform float shadowTexel;  // Metres; 0 for no shadows.
uniform vec3 toSun;
uniform vec3 toFill;
uniform vec3 eye;
uniform float layer;  // 0 opaque faces, 1 glass, 2 the ground.
uniform sampler2D normalMap;
uniform mat4 normalPlace;
uniform float normalScale;  // 0 for no map.
uniform sampler2D emissionMap;
uniform mat4 emissionPlace;
uniform vec3 emission;
uniform float unlit;
uniform vec4 grid;  // The X and Z of its middle, its step or 0 for none, and how far it reaches.

out vec4 fragmentColor;

const vec3 BACKDROP = vec3(0.155, 0.18, 0.225);

float sunlight(vec3 n) {
  vec3 at = (sunProjection * vec4(vPosition + 3.0 * shadowTexel * n, 1.0)).xyz * 0.5 + 0.5;
  if (shadowTexel == 0.0 || max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.498) return 1.0;
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  float lit = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 nearby = at.xy + vec2(i % 3 - 1, i / 3 - 1) * texel;
    lit += textureLod(shadowMap, vec3(nearby, min(at.z, 1.0) - 0.0002), 0.0);
  }
  return lit / 9.0;
}

float gridLine() {
  if (grid.z == 0.0) return 0.0;
  vec2 steps = vPosition.xz / grid.z;
  vec2 width = fwidth(steps);
  vec2 pixels = abs(fract(steps + 0.5) - 0.5) / width;
  float fade = 1.0 - smoothstep(0.1 * grid.w, grid.w, distance(vPosition.xz, grid.xy));
  return max(1.0 - min(pixels.x, pixels.y), 0.0) * fade * max(1.0 - 4.0 * max(width.x, width.y), 0.0);
}

// The map's axes are the directions in which its U and V grow, so no tangents are needed.
vec3 bumped(vec3 n) {
  vec2 uv = placed(normalPlace, vUvs.zw);
  vec3 slope = texture(normalMap, uv).xyz * 2.0 - 1.0;
  vec2 right = dFdx(uv);
  vec2 up = dFdy(uv);
  float side = sign(right.x * up.y - right.y * up.x);
  vec3 u = (dFdx(vPosition) * up.y - dFdy(vPosition) * right.y) * side;
  vec3 v = (dFdy(vPosition) * right.x - dFdx(vPosition) * up.x) * side;
  u -= n * dot(n, u);
  if (normalScale == 0.0 || dot(u, u) == 0.0) return n;
  u = normalize(u);
  v = cross(n, u) * sign(dot(cross(n, u), v));
  return normalize((u * slope.x + v * slope.y) * normalScale + n * slope.z);
}

vec3 lighted(vec3 albedo, vec3 n, vec3 smoothNormal, vec3 toEye) {
  vec3 light = mix(vec3(0.09, 0.09, 0.1), vec3(0.25, 0.28, 0.33), 0.5 + 0.5 * n.y);
  light += vec3(0.13, 0.14, 0.16) * max(dot(n, toFill), 0.0);
  vec3 sun = vec3(1.0, 0.93, 0.82) * max(dot(n, toSun), 0.0) * sunlight(smoothNormal);
  float gloss = pow(max(dot(n, normalize(toSun + toEye)), 0.0), 32.0);
  return albedo * (light + sun) + 0.1 * gloss * sun;
}

void main() {
  if (layer == 2.0) {
    vec3 ground = BACKDROP * (1.0 + 0.45 * gridLine()) * (0.4 + 0.6 * sunlight(vec3(0.0, 1.0, 0.0)));
    fragmentColor = vec4(pow(ground, vec3(1.0 / 2.2)), 1.0);
    return;
  }
  vec4 surface = surfaceColor();
  vec3 glow = emission * texture(emissionMap, placed(emissionPlace, vUvs.xy)).rgb * (1.0 - byShard);
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 n = normalize(vNormal) * side;
  vec3 mapped = bumped(normalize(vNormal)) * side;
  // Interpolating an opacity of 1 need not give 1.
  if ((surface.a < 0.998) != (layer == 1.0) || (surface.a == 0.0 && alphaMode > 0.0)) discard;
  vec3 toEye = normalize(eye - vPosition);
  vec3 color = unlit > byShard ? surface.rgb : lighted(surface.rgb, mapped, n, toEye) + glow;
  color = mix(color, 0.7 + 0.3 * tanh((color - 0.7) / 0.3), step(0.7, color));
  float grazing = pow(max(1.0 - abs(dot(n, toEye)), 0.0), 3.0);
  float cover = vColor.a > 0.0 ? surface.a / vColor.a : 1.0;
  fragmentColor = vec4(pow(color, vec3(1.0 / 2.2)),
                       layer == 1.0 ? mix(0.7 * vColor.a, 0.8, grazing) * cover : 1.0);
}
