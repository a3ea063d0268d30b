#version 300 es
// The start of both fragment shaders of solids: what a material's colour map does.
precision highp float;

in vec4 vColor;
in vec4 vUvs;  // The first set, and the normal map's.

uniform sampler2D colorMap;
uniform mat4 colorPlace;
uniform float alphaMode;  // The map's alpha: 0 does nothing, 1 cuts out, 2 blends.
uniform float alphaCutoff;
uniform float byShard;

vec2 placed(mat4 place, vec2 uv) {
  return (place * vec4(uv, 0.0, 1.0)).xy;
}

// As Finish::color_at() in src/preview/finish.cpp, with its two thresholds.
vec4 surfaceColor() {
  vec4 mapped = texture(colorMap, placed(colorPlace, vUvs.xy));
  float cover = alphaMode == 0.0 ? 1.0 : alphaMode == 1.0 ? step(alphaCutoff, mapped.a) : mapped.a;
  cover = cover > 0.9 ? 1.0 : cover < 0.02 ? 0.0 : cover;
  return vColor * vec4(byShard > 0.0 ? vec3(1.0) : mapped.rgb, cover);
}
