
// Glass fills one texel in four, which filtering turns into a faint shadow.
void main() {
  ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
  float opacity = surfaceColor().a;
  if (opacity <= 0.5 * vColor.a || (vColor.a < 0.998 && odd.x + odd.y > 0)) discard;
}
