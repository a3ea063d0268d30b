@NAMES@
// The Seconds that show a clip ClipSeconds after its start. A loop goes round, and any other clip
// holds at its ends.
float ShatterClipTime(float Clip, float ClipSeconds) {
  int index = int(Clip + 0.5);
  float4 span = float4(0.0, 0.0, 0.0, 0.0);  // Start, duration, what to show after it, and loop.
@CHOICES@
  if (span.w > 0.5 && span.y > 0.0) {
    return span.x + ClipSeconds - span.y * floor(ClipSeconds / span.y);
  }
  return ClipSeconds < span.y ? span.x + max(ClipSeconds, 0.0) : span.z;
}
