// The whole number that a GLB packs into a UV: the shard in TEXCOORD_1, and in TEXCOORD_2 the U
// that the merged OBJ would have. V may have been flipped.
int shatterUnpack(vec2 uv) {
  int column = int(uv.x * 256.0);
  int row = int(min(uv.y, 1.0 - uv.y) * 256.0);
  return (column & 255) | (row << 8) | ((column >> 8) << 15);
}

ShatterPose shatterGlbPose(ShatterBake bake, vec2 shardUv, vec2 crackUv, float seconds) {
  int crack = shatterCrack(float(shatterUnpack(crackUv)));
  return shatterPose(bake, shatterUnpack(shardUv), crack, seconds);
}

ShatterPose shatterObjPose(ShatterBake bake, vec2 uv, float seconds) {
  return shatterPose(bake, shatterShard(bake, uv.y), shatterCrack(uv.x), seconds);
}
