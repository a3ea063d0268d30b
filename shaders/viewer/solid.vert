in vec3 position;
in vec3 normal;
in vec4 color;  // sRGB, and opacity.
in vec2 role;   // U of the merged OBJ, and the shard; below 0 for a prop or the ground.
in vec3 pivot;
in vec4 uvs;

uniform vec3 propPosition;
uniform vec4 propRotation;
uniform float propExplodes;  // 0 for the ground.
uniform float explode;
uniform vec3 explodeFrom;
uniform float byShard;

out vec3 vPosition;
out vec3 vNormal;
out vec4 vColor;
out vec4 vUvs;

// As distinct_color() in src/preview/scene.cpp, so that the page matches the sheet.
vec3 shardColor() {
  vec3 level = 0.68 + 0.26 * cos(6.2831853 * (fract(role.y * 0.381966) + vec3(0.0, 1.0, 2.0) / 3.0));
  return role.x > 0.0 ? 0.4 + 0.5 * level * level : level * level;
}

void main() {
  vUvs = uvs;
  vColor = vec4(pow(color.rgb, vec3(2.2)), color.a);
  ShatterPose pose = shatterRestPose();
  if (role.y < 0.0) {
    pose.offset = propPosition + propExplodes * explode * (propPosition - explodeFrom);
    pose.rotation = propRotation;
  } else {
    ShatterBake bake = shatterOpen();
    pose = shatterPose(bake, int(role.y), explode > 0.0 ? -1 : shatterCrack(role.x), shatterTime);
    pose.offset += explode * (shatterPosition(pose, pivot) - explodeFrom);
    if (byShard > 0.0) vColor = vec4(shardColor(), 1.0);
    if (bake.damaged) vColor = vec4(1.0, 0.0, 1.0, 1.0);
  }
  vPosition = shatterPosition(pose, position);
  vNormal = shatterDirection(pose, normal);
  gl_Position = viewProjection * vec4(vPosition, 1.0);
}
