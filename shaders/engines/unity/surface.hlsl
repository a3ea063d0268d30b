// What follows serves both pipelines, and so uses nothing of either's library.

Texture2D _ShatterAnimation;
float _ShatterTime, _ShatterPreviousTime;
float4 _Tint, _Glow;
float _Metallic, _Roughness, _NormalScale, _OcclusionStrength, _GlowStrength, _Cutoff;

Texture2D _ColorMap;
SamplerState sampler_ColorMap;
float4 _ColorMapU, _ColorMapV;
Texture2D _NormalMap;
SamplerState sampler_NormalMap;
float4 _NormalMapU, _NormalMapV;
Texture2D _FinishMap;
SamplerState sampler_FinishMap;
float4 _FinishMapU, _FinishMapV;
Texture2D _OcclusionMap;
SamplerState sampler_OcclusionMap;
float4 _OcclusionMapU, _OcclusionMapV;
Texture2D _EmissionMap;
SamplerState sampler_EmissionMap;
float4 _EmissionMapU, _EmissionMapV;

struct ShatterInput {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float4 color : COLOR;
  float4 uvs : TEXCOORD0;
  float2 shard : TEXCOORD1;
  float2 lookup : TEXCOORD2;
};

// A point of the surface, in world space.
struct ShatterPoint {
  float3 position : TEXCOORD0;
  float4 normal : TEXCOORD1;  // W is 1 if the texture is damaged.
  float4 tangent : TEXCOORD2;
  float4 color : TEXCOORD3;
  float4 uvs : TEXCOORD4;
};

struct ShatterSurface {
  float3 albedo;  // Times alpha.
  float alpha;
  float3 normal;
  float3 emission;
  float metallic;
  float smoothness;
  float occlusion;
};

// Between the bake's right-handed space and Unity's, either way.
float3 shatterMirror(float3 v) {
  return float3(-v.x, v.y, v.z);
}

ShatterPoint shatterPointAt(ShatterInput rest, float seconds, float4x4 toWorld, float4x4 toObject) {
  ShatterBake bake = shatterOpen(_ShatterAnimation);
  ShatterPose pose = shatterGlbPose(_ShatterAnimation, bake, rest.shard, rest.lookup, seconds);
  float3 position = shatterMirror(shatterPosition(pose, shatterMirror(rest.position)));
  float3 normal = shatterMirror(shatterDirection(pose, shatterMirror(rest.normal)));
  float3 tangent = shatterMirror(shatterDirection(pose, shatterMirror(rest.tangent.xyz)));
  float handedness = determinant((float3x3)toWorld) < 0.0 ? -1.0 : 1.0;

  ShatterPoint at;
  at.position = mul(toWorld, float4(position, 1.0)).xyz;
  at.normal = float4(normalize(mul(normal, (float3x3)toObject)), bake.damaged ? 1.0 : 0.0);
  at.tangent = float4(normalize(mul((float3x3)toWorld, tangent)), rest.tangent.w * handedness);
  at.color = rest.color;
  at.uvs = rest.uvs;
  return at;
}

float2 shatterMapUv(float4 uvs, float4 u, float4 v) {
  float3 uv = float3(u.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
  return float2(dot(u.xyz, uv), dot(v.xyz, uv));
}

#define SHATTER_SAMPLE(map, at) map.Sample(sampler##map, shatterMapUv(at.uvs, map##U, map##V))

// Also discards what is cut out.
float4 shatterColor(ShatterPoint at) {
  float4 color = _Tint * at.color * SHATTER_SAMPLE(_ColorMap, at);
#if defined(_ALPHATEST_ON)
  clip(color.a - _Cutoff);
#endif
#if !defined(_SURFACE_TYPE_TRANSPARENT)
  color.a = 1.0;
#endif
  return color;
}

ShatterSurface shatterSurface(ShatterPoint at, bool isFront) {
  float4 color = shatterColor(at);
  float4 finish = SHATTER_SAMPLE(_FinishMap, at);
  float2 slope = 2.0 * SHATTER_SAMPLE(_NormalMap, at).xy - 1.0;
  float3 normal = normalize(at.normal.xyz);
  float3 bitangent = cross(normal, at.tangent.xyz) * at.tangent.w;
  float rise = _NormalScale == 0.0 ? 1.0 : sqrt(max(1.0 - dot(slope, slope), 1e-4));
  normal = normalize(_NormalScale * (slope.x * at.tangent.xyz + slope.y * bitangent) + rise * normal);

  ShatterSurface surface;
  surface.albedo = color.rgb * color.a;
  surface.alpha = color.a;
  surface.normal = isFront ? normal : -normal;
  surface.emission = _Glow.rgb * _GlowStrength * SHATTER_SAMPLE(_EmissionMap, at).rgb;
  surface.metallic = _Metallic * finish.b;
  surface.smoothness = 1.0 - _Roughness * finish.g;
  surface.occlusion = lerp(1.0, SHATTER_SAMPLE(_OcclusionMap, at).r, _OcclusionStrength);
  if (at.normal.w > 0.5) {  // Magenta: the texture was compressed or resized.
    surface.albedo = float3(0.0, 0.0, 0.0);
    surface.emission = float3(1.0, 0.0, 1.0);
  }
  return surface;
}

// How far a point has moved across the screen, in its UVs with V up.
float2 shatterVelocity(float4 now, float4 before) {
  return 0.5 * (now.xy / now.w - before.xy / before.w);
}

// Each pass spells these out after it has included its pipeline's library.
#define SHATTER_ATTRIBUTES struct Attributes { ShatterInput rest; UNITY_VERTEX_INPUT_INSTANCE_ID }
#define SHATTER_VARYINGS float4 pos : SV_POSITION; ShatterPoint at
#define SHATTER_BEGIN_VERTEX(toWorld, toObject) \
  Varyings output = (Varyings)0; \
  UNITY_SETUP_INSTANCE_ID(input); \
  UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output); \
  output.at = shatterPointAt(input.rest, _ShatterTime, toWorld, toObject)
