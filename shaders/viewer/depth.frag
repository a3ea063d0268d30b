#version 300 es
precision highp float;

in vec4 vColor;

// Glass fills one texel in four, which filtering turns into a faint shadow.
void main() {
  ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
  if (vColor.a < 0.998 && odd.x + odd.y > 0) discard;
}
