#version 300 es
precision highp float;

in float vOpacity;

out vec4 fragmentColor;

void main() {
  float edge = smoothstep(0.0, 0.5, length(gl_PointCoord - 0.5));
  fragmentColor = vec4(0.86, 0.82, 0.76, 0.3 * vOpacity * (1.0 - edge));
}
