  // Its render type is unknown to Unity's replacement shaders, which would draw the intact model.
  SubShader {
    Tags { "RenderType" = "Shatter" "DisableBatching" = "True" }
    Cull [_Cull]

    Pass {
      Name "ForwardBase"
      Tags { "LightMode" = "ForwardBase" }
      Blend One [_DstBlend]
      ZWrite [_ZWrite]

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ _ALPHATEST_ON _SURFACE_TYPE_TRANSPARENT
      #pragma multi_compile_fwdbase nolightmap nodirlightmap nodynlightmap novertexlight
      #pragma multi_compile_fog
      #define SHATTER_IS_BASE_PASS 1
      @FORWARDBASE@
      ENDHLSL
    }

    Pass {
      Name "ForwardAdd"
      Tags { "LightMode" = "ForwardAdd" }
      Blend One One, Zero One
      ZWrite Off

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ _ALPHATEST_ON _SURFACE_TYPE_TRANSPARENT
      #pragma multi_compile_fwdadd_fullshadows
      #pragma multi_compile_fog
      #define SHATTER_IS_BASE_PASS 0
      @FORWARDADD@
      ENDHLSL
    }

    // It also draws the camera's depth texture.
    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ALPHATEST_ON
      #pragma multi_compile_shadowcaster
      #include "UnityCG.cginc"

      SHATTER_ATTRIBUTES;
      struct Varyings { SHATTER_VARYINGS; UNITY_VERTEX_OUTPUT_STEREO };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(unity_ObjectToWorld, unity_WorldToObject);
        float4 position = mul(unity_WorldToObject, float4(output.at.position, 1.0));
        float3 normal = mul(output.at.normal.xyz, (float3x3)unity_ObjectToWorld);
        output.pos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(position, normal));
        return output;
      }

      float4 frag(Varyings input) : SV_Target {
        shatterColor(input.at);
        return float4(0.0, 0.0, 0.0, 0.0);
      }
      ENDHLSL
    }

    Pass {
      Name "MotionVectors"
      Tags { "LightMode" = "MotionVectors" }
      ZWrite Off

      HLSLPROGRAM
      #pragma target 3.5
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature_local_fragment _ALPHATEST_ON
      #include "UnityCG.cginc"

      #if defined(USING_STEREO_MATRICES)
      float4x4 _StereoNonJitteredVP[2], _StereoPreviousVP[2];
      #define _NonJitteredVP _StereoNonJitteredVP[unity_StereoEyeIndex]
      #define _PreviousVP _StereoPreviousVP[unity_StereoEyeIndex]
      #else
      float4x4 _NonJitteredVP, _PreviousVP;
      #endif
      float4x4 _PreviousM;
      bool _ForceNoMotion;
      float _MotionVectorDepthBias;

      SHATTER_ATTRIBUTES;
      struct Varyings {
        SHATTER_VARYINGS;
        float4 now : TEXCOORD5;
        float4 before : TEXCOORD6;
        UNITY_VERTEX_OUTPUT_STEREO
      };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(unity_ObjectToWorld, unity_WorldToObject);
        float3 was =
            shatterPointAt(input.rest, _ShatterPreviousTime, _PreviousM, unity_WorldToObject).position;
        output.pos = UnityWorldToClipPos(output.at.position);
      #if defined(UNITY_REVERSED_Z)
        output.pos.z -= _MotionVectorDepthBias * output.pos.w;
      #else
        output.pos.z += _MotionVectorDepthBias * output.pos.w;
      #endif
        output.now = mul(_NonJitteredVP, float4(output.at.position, 1.0));
        output.before = mul(_PreviousVP, float4(was, 1.0));
        return output;
      }

      float4 frag(Varyings input) : SV_Target {
        shatterColor(input.at);
        float2 velocity = shatterVelocity(input.now, input.before);
      #if UNITY_UV_STARTS_AT_TOP
        velocity.y = -velocity.y;
      #endif
        return _ForceNoMotion ? float4(0.0, 0.0, 0.0, 0.0) : float4(velocity, 0.0, 1.0);
      }
      ENDHLSL
    }
  }
