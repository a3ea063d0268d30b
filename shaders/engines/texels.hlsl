float4 shatterFetch(Texture2D shatterTexture, int2 texel) {
  return shatterTexture.Load(int3(texel, 0));
}

int2 shatterSize(Texture2D shatterTexture) {
  uint width, height, levels;
  shatterTexture.GetDimensions(0, width, height, levels);
  return int2(width, height);
}

@DECODER@
