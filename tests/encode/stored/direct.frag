#version 300 es
// Sun and sky on two colours: enough to see the break, and a start for a material of your own.
precision highp float;

in vec3 vNormal;
in float vInterior;
in float vDamaged;

out vec4 fragmentColor;

const vec3 SURFACE = vec3(0.62, 0.64, 0.68);
const vec3 INTERIOR = vec3(0.72, 0.42, 0.24);
const vec3 TO_SUN = vec3(-0.36, 0.8, 0.48);

void main() {
  vec3 n = normalize(gl_FrontFacing ? vNormal : -vNormal);
  vec3 sky = mix(vec3(0.16, 0.15, 0.14), vec3(0.36, 0.39, 0.44), 0.5 + 0.5 * n.y);
  vec3 sun = vec3(0.95, 0.9, 0.82) * max(dot(n, TO_SUN), 0.0);
  vec3 color = pow(mix(SURFACE, INTERIOR, vInterior) * (sky + sun), vec3(1.0 / 2.2));

  // Magenta: import the texture again at its own size, with no compression.
  fragmentColor = vDamaged > 0.5 ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(color, 1.0);
}
