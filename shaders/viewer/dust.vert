in vec4 place;  // At rest, and the shard.
in vec4 face;   // The normal, and the time of birth.

uniform float explode;
uniform vec3 explodeFrom;
uniform float modelSize;
uniform float floorHeight;
uniform float focalLength;  // Pixels.

out float vOpacity;

void main() {
  vec3 at = shatterDustDrift(shatterOpen(), int(place.w), place.xyz, face.xyz, face.w, gl_VertexID,
                             0.25 * modelSize, shatterTime);
  at += explode * (at - explodeFrom);
  at.y = max(at.y, floorHeight + 0.01 * modelSize);
  vOpacity = shatterDustOpacity(face.w, 2.0, shatterTime);
  gl_Position = vOpacity > 0.0 ? viewProjection * vec4(at, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  float diameter = modelSize * (0.012 + 0.04 * min(max(shatterTime - face.w, 0.0), 1.0));
  gl_PointSize = clamp(focalLength * diameter / gl_Position.w, 1.5, 48.0);
}
