// Replays a break in Unity's built-in pipeline and in URP. The importer of the .shatter file beside
// this one makes its materials.
Shader "Hidden/Shatter/@ID@" {
  Properties {
    [NoScaleOffset] _ShatterAnimation ("Animation", 2D) = "black" {}
    [PerRendererData] _ShatterTime ("Seconds", Float) = 0
    [PerRendererData] _ShatterPreviousTime ("Seconds a frame ago", Float) = 0

    [MainColor] _Tint ("Colour", Color) = (1, 1, 1, 1)
    _Metallic ("Metallic", Range(0, 1)) = 0
    _Roughness ("Roughness", Range(0, 1)) = 1
    _NormalScale ("Normal scale", Float) = 0
    _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
    _Glow ("Emission", Color) = (0, 0, 0, 1)
    _GlowStrength ("Emission strength", Float) = 1
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5

    [NoScaleOffset] _ColorMap ("Colour", 2D) = "white" {}
    [HideInInspector] _ColorMapU ("", Vector) = (1, 0, 0, 0)
    [HideInInspector] _ColorMapV ("", Vector) = (0, 1, 0, 0)
    [NoScaleOffset] _NormalMap ("Normals, as plain RGB", 2D) = "bump" {}
    [HideInInspector] _NormalMapU ("", Vector) = (1, 0, 0, 0)
    [HideInInspector] _NormalMapV ("", Vector) = (0, 1, 0, 0)
    [NoScaleOffset] _FinishMap ("Roughness (G) and metal (B)", 2D) = "white" {}
    [HideInInspector] _FinishMapU ("", Vector) = (1, 0, 0, 0)
    [HideInInspector] _FinishMapV ("", Vector) = (0, 1, 0, 0)
    [NoScaleOffset] _OcclusionMap ("Occlusion (R)", 2D) = "white" {}
    [HideInInspector] _OcclusionMapU ("", Vector) = (1, 0, 0, 0)
    [HideInInspector] _OcclusionMapV ("", Vector) = (0, 1, 0, 0)
    [NoScaleOffset] _EmissionMap ("Emission", 2D) = "white" {}
    [HideInInspector] _EmissionMapU ("", Vector) = (1, 0, 0, 0)
    [HideInInspector] _EmissionMapV ("", Vector) = (0, 1, 0, 0)

    [HideInInspector] _Cull ("", Float) = 2
    [HideInInspector] _DstBlend ("", Float) = 0
    [HideInInspector] _ZWrite ("", Float) = 1
  }

  HLSLINCLUDE
@DECODER@

@SURFACE@
  ENDHLSL

  @UNIVERSAL@

  @BUILT_IN@
}
