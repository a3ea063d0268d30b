precision highp int;

vec4 shatterFetch(highp sampler2D shatterTexture, ivec2 texel) {
  return texelFetch(shatterTexture, texel, 0);
}

ivec2 shatterSize(highp sampler2D shatterTexture) {
  return textureSize(shatterTexture, 0);
}

@DECODER@

// A mesh with no second UV is the OBJ, whose X the loader has multiplied by objMirror.
void shatterNode(highp sampler2D animation, vec3 rest, vec3 restNormal, vec2 firstUv, vec2 secondUv,
                 float seconds, float objMirror,
                 out vec3 moved, out vec3 turned, out float damaged) {
  ShatterBake bake = shatterOpen(animation);
  ShatterPose pose;
  vec3 axes = vec3(1.0);
  if (secondUv.x > 0.0) {
    pose = shatterPose(animation, bake, shatterUnpack(secondUv), -1, seconds);
  } else {
    pose = shatterObjPose(animation, bake, firstUv, seconds);
    axes.x = objMirror;
  }
  moved = axes * shatterPosition(pose, axes * rest);
  turned = axes * shatterDirection(pose, axes * restNormal);
  damaged = bake.damaged ? 1.0 : 0.0;
}
