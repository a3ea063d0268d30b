uniform highp sampler2D shatterTexture;

vec4 shatterFetch(ivec2 texel) {
  return texelFetch(shatterTexture, texel, 0);
}

ivec2 shatterSize() {
  return textureSize(shatterTexture, 0);
}

@DECODER@
