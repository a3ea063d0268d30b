  SubShader {
    PackageRequirements { "com.unity.render-pipelines.universal" }
    Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "DisableBatching" = "True" }
    Cull [_Cull]

    Pass {
      Name "Forward"
      Tags { "LightMode" = "UniversalForwardOnly" }
      Blend One [_DstBlend]
      ZWrite [_ZWrite]

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ _ALPHATEST_ON _SURFACE_TYPE_TRANSPARENT
      #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
      #pragma multi_compile _ _ADDITIONAL_LIGHTS
      #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
      #pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
      #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
      #pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
      #pragma multi_compile_fog
      #if UNITY_VERSION >= 60010000
      #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
      #pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS
      #else
      #pragma multi_compile _ _FORWARD_PLUS
      #endif
      #if UNITY_VERSION >= 60070000
      #pragma multi_compile_fragment _ _EXPOSURE
      #endif
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

      SHATTER_ATTRIBUTES;
      struct Varyings { SHATTER_VARYINGS; float fog : TEXCOORD5; UNITY_VERTEX_OUTPUT_STEREO };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(UNITY_MATRIX_M, UNITY_MATRIX_I_M);
        output.pos = TransformWorldToHClip(output.at.position);
        output.fog = ComputeFogFactor(output.pos.z);
        return output;
      }

      float4 frag(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
        UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
        ShatterSurface own = shatterSurface(input.at, isFront);
        SurfaceData surface = (SurfaceData)0;
        surface.albedo = own.albedo;
        surface.alpha = own.alpha;
        surface.emission = own.emission;
        surface.metallic = own.metallic;
        surface.smoothness = own.smoothness;
        surface.occlusion = own.occlusion;

        InputData place = (InputData)0;
        place.positionWS = input.at.position;
        place.normalWS = own.normal;
        place.viewDirectionWS = GetWorldSpaceNormalizeViewDir(place.positionWS);
        place.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.pos);
      #if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
        place.shadowCoord = float4(place.normalizedScreenSpaceUV, 0.0, 1.0);
      #else
        place.shadowCoord = TransformWorldToShadowCoord(place.positionWS);
      #endif
        place.bakedGI = SampleSH(own.normal);
        place.shadowMask = half4(1.0, 1.0, 1.0, 1.0);
      #if defined(_EXPOSURE)
        place.preExposureMultiplier = GetPreExposureMultiplier();
      #endif
        float3 color = UniversalFragmentPBR(place, surface).rgb;
        float3 fog = unity_FogColor.rgb * own.alpha;
        color = MixFogColor(color, fog, input.fog);
      #if defined(_EXPOSURE)
        color = ClampExposed(place.preExposureMultiplier * color);
      #endif
        return float4(color, own.alpha);
      }
      ENDHLSL
    }

    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }
      ColorMask 0

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ALPHATEST_ON
      #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

      float3 _LightDirection;
      float3 _LightPosition;

      SHATTER_ATTRIBUTES;
      struct Varyings { SHATTER_VARYINGS; UNITY_VERTEX_OUTPUT_STEREO };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(UNITY_MATRIX_M, UNITY_MATRIX_I_M);
        float3 toLight = _LightDirection;
      #if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
        toLight = normalize(_LightPosition - output.at.position);
      #endif
        output.pos =
            TransformWorldToHClip(ApplyShadowBias(output.at.position, output.at.normal.xyz, toLight));

        // What lies between the light and its near plane must still cast a shadow.
      #if UNITY_REVERSED_Z
        output.pos.z = min(output.pos.z, UNITY_NEAR_CLIP_VALUE * output.pos.w);
      #else
        output.pos.z = max(output.pos.z, UNITY_NEAR_CLIP_VALUE * output.pos.w);
      #endif
        return output;
      }

      float4 frag(Varyings input) : SV_Target {
        shatterColor(input.at);
        return float4(0.0, 0.0, 0.0, 0.0);
      }
      ENDHLSL
    }

    Pass {
      Name "DepthOnly"
      Tags { "LightMode" = "DepthOnly" }
      ColorMask R

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ALPHATEST_ON
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

      SHATTER_ATTRIBUTES;
      struct Varyings { SHATTER_VARYINGS; UNITY_VERTEX_OUTPUT_STEREO };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(UNITY_MATRIX_M, UNITY_MATRIX_I_M);
        output.pos = TransformWorldToHClip(output.at.position);
        return output;
      }

      float4 frag(Varyings input) : SV_Target {
        shatterColor(input.at);
        return float4(input.pos.z, 0.0, 0.0, 0.0);
      }
      ENDHLSL
    }

    Pass {
      Name "DepthNormalsOnly"
      Tags { "LightMode" = "DepthNormalsOnly" }

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ALPHATEST_ON
      #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

      SHATTER_ATTRIBUTES;
      struct Varyings { SHATTER_VARYINGS; UNITY_VERTEX_OUTPUT_STEREO };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(UNITY_MATRIX_M, UNITY_MATRIX_I_M);
        output.pos = TransformWorldToHClip(output.at.position);
        return output;
      }

      float4 frag(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
        float3 normal = shatterSurface(input.at, isFront).normal;
      #if defined(_GBUFFER_NORMALS_OCT)
        normal = PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normal)));
      #endif
        return float4(normal, 0.0);
      }
      ENDHLSL
    }

    Pass {
      Name "MotionVectors"
      Tags { "LightMode" = "MotionVectors" }
      ColorMask RG

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ALPHATEST_ON
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

      SHATTER_ATTRIBUTES;
      struct Varyings {
        SHATTER_VARYINGS;
        float4 now : TEXCOORD5;
        float4 before : TEXCOORD6;
        UNITY_VERTEX_OUTPUT_STEREO
      };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(UNITY_MATRIX_M, UNITY_MATRIX_I_M);
        float3 was = shatterPointAt(input.rest, _ShatterPreviousTime, UNITY_PREV_MATRIX_M,
                                    UNITY_MATRIX_I_M).position;
        output.pos = TransformWorldToHClip(output.at.position);
        output.now = mul(_NonJitteredViewProjMatrix, float4(output.at.position, 1.0));
        output.before = mul(_PrevViewProjMatrix, float4(was, 1.0));
        return output;
      }

      float4 frag(Varyings input) : SV_Target {
        shatterColor(input.at);
        float2 velocity = shatterVelocity(input.now, input.before);
      #if UNITY_UV_STARTS_AT_TOP
        velocity.y = -velocity.y;
      #endif
        bool forcedStill = unity_MotionVectorsParams.y == 0.0;
        return float4(forcedStill ? float2(0.0, 0.0) : velocity, 0.0, 0.0);
      }
      ENDHLSL
    }
  }
