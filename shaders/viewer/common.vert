#version 300 es
// The start of both vertex shaders. The decoder follows.
precision highp float;
precision highp int;

uniform highp sampler2D shatterTexture;
uniform float shatterTime;
uniform mat4 viewProjection;

vec4 shatterFetch(ivec2 texel) {
  return texelFetch(shatterTexture, texel, 0);
}

ivec2 shatterSize() {
  return textureSize(shatterTexture, 0);
}
