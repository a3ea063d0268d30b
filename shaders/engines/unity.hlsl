// Replays a break in Unity. Name this file in a Custom Function node of a Shader Graph, with the
// function ShatterGlb or ShatterObj. All positions and directions are in object space.
//
// The break lasts @DURATION@ s. So that debris is not culled with the rest pose, set:
//
//   GetComponent<Renderer>().localBounds = new Bounds(new Vector3(@CENTRE@), new Vector3(@EXTENT@));

#ifndef SHATTER_UNITY_INCLUDED
#define SHATTER_UNITY_INCLUDED

@DECODER@

@CLIPS@
// For a Custom Function node named ShatterClip. Connect its result to Seconds.
void ShatterClip_float(float Clip, float ClipSeconds, out float Seconds) {
  Seconds = ShatterClipTime(Clip, ClipSeconds);
}

// Between the bake's right-handed space and Unity's, either way: its importers mirror X.
float3 shatterMirror(float3 v) {
  return float3(-v.x, v.y, v.z);
}

float3 shatterUnityPosition(ShatterPose pose, float3 rest) {
  return shatterMirror(shatterPosition(pose, shatterMirror(rest)));
}

float3 shatterUnityDirection(ShatterPose pose, float3 rest) {
  return shatterMirror(shatterDirection(pose, shatterMirror(rest)));
}

// UV1 and UV2 are the GLB's TEXCOORD_1 and TEXCOORD_@LOOKUP_SET@.
// Damaged is 1 if the texture was compressed or resized.
void ShatterGlb_float(UnityTexture2D Animation, float3 RestPosition, float3 RestNormal,
                      float3 RestTangent, float2 UV1, float2 UV2, float Seconds,
                      float PreviousSeconds, out float3 Position, out float3 Normal,
                      out float3 Tangent, out float3 PreviousPosition, out float Damaged) {
  ShatterBake bake = shatterOpen(Animation.tex);
  ShatterPose pose = shatterGlbPose(Animation.tex, bake, UV1, UV2, Seconds);
  ShatterPose previous = shatterGlbPose(Animation.tex, bake, UV1, UV2, PreviousSeconds);
  Position = shatterUnityPosition(pose, RestPosition);
  Normal = shatterUnityDirection(pose, RestNormal);
  Tangent = shatterUnityDirection(pose, RestTangent);
  PreviousPosition = shatterUnityPosition(previous, RestPosition);
  Damaged = bake.damaged ? 1.0 : 0.0;
}

void ShatterObj_float(UnityTexture2D Animation, float3 RestPosition, float3 RestNormal,
                      float3 RestTangent, float2 UV0, float Seconds, float PreviousSeconds,
                      out float3 Position, out float3 Normal, out float3 Tangent,
                      out float3 PreviousPosition, out float Damaged) {
  ShatterBake bake = shatterOpen(Animation.tex);
  ShatterPose pose = shatterObjPose(Animation.tex, bake, UV0, Seconds);
  ShatterPose previous = shatterObjPose(Animation.tex, bake, UV0, PreviousSeconds);
  Position = shatterUnityPosition(pose, RestPosition);
  Normal = shatterUnityDirection(pose, RestNormal);
  Tangent = shatterUnityDirection(pose, RestTangent);
  PreviousPosition = shatterUnityPosition(previous, RestPosition);
  Damaged = bake.damaged ? 1.0 : 0.0;
}

#endif
