using System.Collections.Generic;
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Rendering;

namespace Shatter
{
    /// <summary>Adds a bake's materials and textures to the asset that is being imported.</summary>
    public sealed class ShatterMaterials
    {
        readonly AssetImportContext context;
        readonly ShatterGlb glb;
        readonly Dictionary<string, Texture2D> maps = new Dictionary<string, Texture2D>();

        public ShatterMaterials(AssetImportContext importContext, ShatterGlb mainMesh)
        {
            context = importContext;
            glb = mainMesh;
        }

        public Material[] Make(ShatterBake.Look[] looks, Shader shader, byte[] animationPng)
        {
            Texture2D animation = Decode("Animation", animationPng, false, true);
            animation.filterMode = FilterMode.Point;
            context.AddObjectToAsset("animation", animation);

            var materials = new Material[looks.Length];
            for (int slot = 0; slot < looks.Length; slot++)
            {
                var material = new Material(shader) { name = glb.MaterialName(slot) };
                material.SetTexture("_ShatterAnimation", animation);
                SetFactors(material, looks[slot]);
                SetOpacity(material, looks[slot]);
                foreach (ShatterBake.Map map in looks[slot].maps) SetMap(material, map);
                context.AddObjectToAsset("material " + slot, material);
                materials[slot] = material;
            }
            return materials;
        }

        static Texture2D Decode(string name, byte[] file, bool mipmaps, bool linear)
        {
            var texture = new Texture2D(2, 2, TextureFormat.RGBA32, mipmaps, linear) { name = name };
            if (!texture.LoadImage(file)) throw new InvalidDataException(name + " is no image");
            return texture;
        }

        // Unity takes a material's colours as sRGB, and from 0 to 1.
        static void SetFactors(Material material, ShatterBake.Look look)
        {
            float[] color = look.color, glow = look.emission;
            float peak = Mathf.Max(Mathf.Max(glow[0], glow[1]), Mathf.Max(glow[2], 1f));
            material.SetColor("_Tint", new Color(color[0], color[1], color[2], color[3]).gamma);
            material.SetColor("_Glow",
                              new Color(glow[0] / peak, glow[1] / peak, glow[2] / peak, 1f).gamma);
            material.SetFloat("_GlowStrength", peak);
            material.SetFloat("_Metallic", look.metallic);
            material.SetFloat("_Roughness", look.roughness);
            material.SetFloat("_NormalScale", look.normalScale);
            material.SetFloat("_OcclusionStrength", look.occlusionStrength);
            material.SetFloat("_Cull", (float)(look.doubleSided ? CullMode.Off : CullMode.Back));
        }

        static void SetOpacity(Material material, ShatterBake.Look look)
        {
            if (look.alpha == "mask")
            {
                material.EnableKeyword("_ALPHATEST_ON");
                material.SetFloat("_Cutoff", look.cutoff);
                material.renderQueue = (int)RenderQueue.AlphaTest;
            }
            if (look.alpha == "blend")
            {
                material.EnableKeyword("_SURFACE_TYPE_TRANSPARENT");
                material.SetFloat("_DstBlend", (float)BlendMode.OneMinusSrcAlpha);
                material.SetFloat("_ZWrite", 0f);
                material.SetShaderPassEnabled("ShadowCaster", false);
                material.renderQueue = (int)RenderQueue.Transparent;
            }

            // With this pass on, URP draws motion vectors even while the transform stands still.
            material.SetShaderPassEnabled("MotionVectors", look.alpha != "blend");
        }

        void SetMap(Material material, ShatterBake.Map map)
        {
            string name = "_" + map.role + "Map";
            material.SetTexture(name, TextureOf(map));
            material.SetVector(name + "U", new Vector4(map.u[0], map.u[1], map.u[2], map.uvSet));
            material.SetVector(name + "V", new Vector4(map.v[0], map.v[1], map.v[2], 0f));
        }

        Texture2D TextureOf(ShatterBake.Map map)
        {
            bool linear = map.role != "Color" && map.role != "Emission";
            bool isNormal = map.role == "Normal";
            string key = string.Join(" ", map.view, linear, isNormal, map.wrapU, map.wrapV, map.nearest);
            if (maps.ContainsKey(key)) return maps[key];

            Texture2D texture = Decode(map.role + " " + map.view, glb.ViewBytes(map.view), true, linear);
            texture.wrapModeU = WrapMode(map.wrapU);
            texture.wrapModeV = WrapMode(map.wrapV);
            texture.filterMode = map.nearest ? FilterMode.Point : FilterMode.Trilinear;

            // Blocks are four texels a side at every mipmap, and would ruin normals and pixel art.
            bool fitsBlocks = Mathf.IsPowerOfTwo(texture.width) && Mathf.IsPowerOfTwo(texture.height) &&
                              texture.width >= 4 && texture.height >= 4;
            if (fitsBlocks && !isNormal && !map.nearest) texture.Compress(true);
            context.AddObjectToAsset("map " + key, texture);
            return maps[key] = texture;
        }

        static TextureWrapMode WrapMode(string wrap)
        {
            if (wrap == "clamp") return TextureWrapMode.Clamp;
            return wrap == "mirror" ? TextureWrapMode.Mirror : TextureWrapMode.Repeat;
        }
    }
}
