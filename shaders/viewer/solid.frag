#version 300 es
// The lights are those of src/preview/studio.cpp.
precision highp float;

in vec3 vPosition;
in vec3 vNormal;
in vec4 vColor;

uniform highp sampler2DShadow shadowMap;
uniform mat4 sunProjection;
uniform float shadowTexel;  // Metres; 0 for no shadows.
uniform vec3 toSun;
uniform vec3 toFill;
uniform vec3 eye;
uniform float layer;  // 0 opaque faces, 1 glass, 2 the ground.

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

vec3 lighted(vec3 n, vec3 toEye) {
  vec3 light = mix(vec3(0.09, 0.09, 0.1), vec3(0.25, 0.28, 0.33), 0.5 + 0.5 * n.y);
  light += vec3(0.13, 0.14, 0.16) * max(dot(n, toFill), 0.0);
  vec3 sun = vec3(1.0, 0.93, 0.82) * max(dot(n, toSun), 0.0) * sunlight(n);
  float gloss = pow(max(dot(n, normalize(toSun + toEye)), 0.0), 32.0);
  return vColor.rgb * (light + sun) + 0.1 * gloss * sun;
}

void main() {
  // Interpolating an opacity of 1 need not give 1.
  if ((vColor.a < 0.998) != (layer == 1.0)) discard;
  vec3 n = normalize(gl_FrontFacing ? vNormal : -vNormal);
  vec3 toEye = normalize(eye - vPosition);
  vec3 color = layer == 2.0 ? BACKDROP * (0.4 + 0.6 * sunlight(n)) : lighted(n, toEye);
  color = mix(color, 0.7 + 0.3 * tanh((color - 0.7) / 0.3), step(0.7, color));
  float grazing = pow(max(1.0 - abs(dot(n, toEye)), 0.0), 3.0);
  fragmentColor = vec4(pow(color, vec3(1.0 / 2.2)),
                       layer == 1.0 ? mix(0.7 * vColor.a, 0.8, grazing) : 1.0);
}
