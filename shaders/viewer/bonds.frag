#version 300 es
precision highp float;

in vec3 vColor;

out vec4 fragmentColor;

void main() {
  fragmentColor = vec4(vColor, 0.9);
}
