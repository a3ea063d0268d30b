#version 300 es
// Replays a break. Draw the merged OBJ with it, bind the PNG, and advance shatterTime.
precision highp float;
precision highp int;

in vec3 position;
in vec3 normal;
in vec2 uv;

uniform highp sampler2D shatterTexture;
uniform float shatterTime;  // Seconds. Blends between frames, and holds at both ends.
uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;

out vec3 vNormal;     // World space.
out vec3 vPosition;   // World space.
out float vInterior;  // 1 on cut faces, 0 on the original surface.
out float vDamaged;   // 1 if the texture was compressed or resized.

vec4 shatterFetch(ivec2 texel) {
  return texelFetch(shatterTexture, texel, 0);
}

ivec2 shatterSize() {
  return textureSize(shatterTexture, 0);
}

#include <decoder>

void main() {
  ShatterBake bake = shatterOpen();
  ShatterPose pose = shatterPose(bake, shatterShard(bake, uv.y), shatterCrack(uv.x), shatterTime);
  vec4 world = modelMatrix * vec4(shatterPosition(pose, position), 1.0);

  vNormal = normalize(transpose(inverse(mat3(modelMatrix))) * shatterDirection(pose, normal));
  vPosition = world.xyz;
  vInterior = uv.x > 0.0 ? 1.0 : 0.0;
  vDamaged = bake.damaged ? 1.0 : 0.0;
  gl_Position = viewProjectionMatrix * world;
}
