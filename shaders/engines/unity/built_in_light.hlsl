      #include "UnityCG.cginc"
      #include "UnityPBSLighting.cginc"
      #include "AutoLight.cginc"

      SHATTER_ATTRIBUTES;
      struct Varyings {
        SHATTER_VARYINGS;
        UNITY_SHADOW_COORDS(5)
        UNITY_FOG_COORDS(6)
        UNITY_VERTEX_OUTPUT_STEREO
      };
      struct Posed { float4 vertex; };

      Varyings vert(Attributes input) {
        SHATTER_BEGIN_VERTEX(unity_ObjectToWorld, unity_WorldToObject);
        output.pos = UnityWorldToClipPos(output.at.position);
        Posed v;  // The macro looks for this name.
        v.vertex = mul(unity_WorldToObject, float4(output.at.position, 1.0));
        UNITY_TRANSFER_SHADOW(output, float2(0.0, 0.0))
        UNITY_TRANSFER_FOG(output, output.pos);
        return output;
      }

      float4 frag(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
        UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
        ShatterSurface own = shatterSurface(input.at, isFront);
        SurfaceOutputStandard surface = (SurfaceOutputStandard)0;
        surface.Albedo = own.albedo;
        surface.Normal = own.normal;
        surface.Metallic = own.metallic;
        surface.Smoothness = own.smoothness;

        float3 position = input.at.position;
        float3 toEye = normalize(UnityWorldSpaceViewDir(position));
        UNITY_LIGHT_ATTENUATION(reach, input, position)
        UnityGI light = (UnityGI)0;
        light.light.color = _LightColor0.rgb * reach;
        light.light.dir = Unity_SafeNormalize(UnityWorldSpaceLightDir(position));
      #if SHATTER_IS_BASE_PASS
        Unity_GlossyEnvironmentData gloss = (Unity_GlossyEnvironmentData)0;
        gloss.roughness = 1.0 - own.smoothness;
        gloss.reflUVW = reflect(-toEye, own.normal);
        light.indirect.diffuse = own.occlusion * max(ShadeSH9(float4(own.normal, 1.0)), 0.0);
        light.indirect.specular = own.occlusion *
            Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), unity_SpecCube0_HDR, gloss);
      #endif
        float4 color = float4(LightingStandard(surface, toEye, light).rgb, own.alpha);
      #if SHATTER_IS_BASE_PASS
        color.rgb += own.emission;
        UNITY_APPLY_FOG_COLOR(input.fogCoord, color, unity_FogColor * own.alpha);
      #else
        UNITY_APPLY_FOG_COLOR(input.fogCoord, color, float4(0.0, 0.0, 0.0, 0.0));
      #endif
        return color;
      }
