// Stands in for the shader libraries of both of Unity's pipelines: the declarations that our passes
// use, with the types that Unity gives them, and no others.

#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

float4x4 unity_ObjectToWorld, unity_WorldToObject, unity_MatrixVP;
half4 unity_FogColor;

#if defined(UNIVERSAL)

#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_PREV_MATRIX_M unity_MatrixPreviousM
float4x4 unity_MatrixPreviousM, _PrevViewProjMatrix, _NonJitteredViewProjMatrix;
float4 unity_MotionVectorsParams;

struct InputData {
  float3 positionWS, normalWS;
  half3 viewDirectionWS, bakedGI;
  float4 shadowCoord;
  float2 normalizedScreenSpaceUV;
  half4 shadowMask;
  float preExposureMultiplier;
};

float4 TransformWorldToHClip(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
half3 GetWorldSpaceNormalizeViewDir(float3 position) { return position; }
float2 GetNormalizedScreenSpaceUV(float4 position) { return position.xy; }
float ComputeFogFactor(float depth) { return depth; }
float3 MixFogColor(float3 color, float3 fog, float factor) { return lerp(fog, color, factor); }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 pair) { return pair.xyy; }

#if defined(LIGHTING)
struct SurfaceData {
  half3 albedo, emission;
  half metallic, smoothness, occlusion, alpha;
};

float4 TransformWorldToShadowCoord(float3 position) { return position.xyzz; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
half3 SampleSH(half3 normal) { return normal; }
float GetPreExposureMultiplier() { return 1.0; }
float3 ClampExposed(float3 color) { return color; }
half4 UniversalFragmentPBR(InputData place, SurfaceData surface) { return surface.albedo.rgbb; }
#endif

#else

#define UNITY_FOG_COORDS(index) float2 fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, position) output.fogCoord.x = (position).z
#define UNITY_APPLY_FOG_COLOR(coord, color, fog) color.rgb = lerp((fog).rgb, (color).rgb, (coord).x)

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float3 UnityWorldSpaceViewDir(float3 position) { return -position; }
float3 UnityWorldSpaceLightDir(float3 position) { return -position; }
half3 ShadeSH9(half4 normal) { return normal.xyz; }
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal) { return vertex; }
float4 UnityApplyLinearShadowBias(float4 position) { return position; }

#if defined(LIGHTING)
#define UNITY_SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define UNITY_TRANSFER_SHADOW(output, uv) output._ShadowCoord = v.vertex + output.pos;
#define UNITY_LIGHT_ATTENUATION(name, input, position) half name = input._ShadowCoord.x;
#define UNITY_PASS_TEXCUBE(name) name
TextureCube unity_SpecCube0;
half4 unity_SpecCube0_HDR, _LightColor0;

struct UnityLight { half3 color, dir; };
struct UnityIndirect { half3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct Unity_GlossyEnvironmentData { half roughness; half3 reflUVW; };
struct SurfaceOutputStandard { half3 Albedo; float3 Normal; half Metallic, Smoothness; };

float3 Unity_SafeNormalize(float3 v) { return normalize(v); }
half3 Unity_GlossyEnvironment(TextureCube map, half4 hdr, Unity_GlossyEnvironmentData gloss) {
  return gloss.reflUVW;
}
half4 LightingStandard(SurfaceOutputStandard s, float3 toEye, UnityGI light) { return s.Albedo.rgbb; }
#endif

#endif
