using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Shatter
{
    /// <summary>Makes a prefab of NAME.shatter and the files beside it.</summary>
    [ScriptedImporter(1, "shatter")]
    public sealed class ShatterImporter : ScriptedImporter
    {
        const int NewestVersion = 1;

        [Tooltip("How far a level of detail may stray, as a share of the view's height. " +
                 "0 keeps the main mesh.")]
        public float lodError = 0.001f;

        public override void OnImportAsset(AssetImportContext context)
        {
            try
            {
                Import(context);
            }
            catch (Exception error) when (error is IOException || error is InvalidDataException)
            {
                context.LogImportError("Cannot import " + context.assetPath + ": " + error.Message);
            }
        }

        void Import(AssetImportContext context)
        {
            string text = File.ReadAllText(FileUtil.GetPhysicalPath(context.assetPath));
            ShatterBake bake = JsonUtility.FromJson<ShatterBake>(text);
            if (bake.version > NewestVersion)
            {
                throw new InvalidDataException("import the .unitypackage that came with it first");
            }
            string stem = context.assetPath.Substring(0, context.assetPath.LastIndexOf('.'));
            string meshStem = stem.Substring(0, stem.Length - bake.variant.Length);

            // All is read before anything is made, so a missing file leaves no half of a prefab.
            var glbs = new List<ShatterGlb> { new ShatterGlb(Read(context, meshStem + ".glb")) };
            for (int level = 1; lodError > 0f && level <= bake.levels.Length; level++)
            {
                glbs.Add(new ShatterGlb(Read(context, meshStem + ".lod" + level + ".glb")));
            }
            Material[] materials = new ShatterMaterials(context, glbs[0])
                .Make(bake.looks, FindShader(context, stem), Read(context, stem + ".png"));

            var root = new GameObject(Path.GetFileName(stem));
            var player = root.AddComponent<ShatterPlayer>();
            player.whole = new ShatterClip { duration = bake.duration, after = bake.duration };
            player.clips = bake.clips;
            player.renderers = new Renderer[glbs.Count];
            for (int level = 0; level < glbs.Count; level++)
            {
                Mesh mesh = glbs[level].ToMesh(bake.lookupSet);
                mesh.name = "LOD" + level;
                mesh.bounds = BoundsOf(bake);
                context.AddObjectToAsset("mesh " + level, mesh);
                var child = new GameObject(mesh.name);
                child.transform.SetParent(root.transform, false);
                child.AddComponent<MeshFilter>().sharedMesh = mesh;
                player.renderers[level] = child.AddComponent<MeshRenderer>();
                player.renderers[level].sharedMaterials = level == 0
                    ? materials
                    : Array.ConvertAll(bake.levels[level - 1].looks, look => materials[look]);
            }
            if (glbs.Count > 1) AddLevels(root, bake, player.renderers);
            context.AddObjectToAsset("prefab", root);
            context.SetMainObject(root);
        }

        // The texture is read as a file too, so no import setting or preset can change its texels.
        static byte[] Read(AssetImportContext context, string path)
        {
            context.DependsOnSourceAsset(path);
            return File.ReadAllBytes(FileUtil.GetPhysicalPath(path));
        }

        static Shader FindShader(AssetImportContext context, string stem)
        {
            string path = stem + ".unity.shader";
            context.DependsOnArtifact(path);
            Shader shader = AssetDatabase.LoadAssetAtPath<Shader>(path);
            if (shader == null) throw new FileNotFoundException(path + " is missing");
            return shader;
        }

        /// <summary>Of the whole playback, so that debris is not culled with the rest pose.</summary>
        static Bounds BoundsOf(ShatterBake bake)
        {
            float[] low = bake.boundsMin, high = bake.boundsMax;
            var bounds = new Bounds();
            bounds.SetMinMax(new Vector3(-high[0], low[1], low[2]),
                             new Vector3(-low[0], high[1], high[2]));
            return bounds;
        }

        void AddLevels(GameObject root, ShatterBake bake, Renderer[] renderers)
        {
            Bounds bounds = BoundsOf(bake);
            float size = Mathf.Max(bounds.size.x, Mathf.Max(bounds.size.y, bounds.size.z));
            var levels = new LOD[renderers.Length];
            float height = 1f;
            for (int level = 0; level < levels.Length; level++)
            {
                // Unity wants each height below the one before. The last level is never culled.
                float next = level == levels.Length - 1
                    ? 0f
                    : lodError * size / Mathf.Max(bake.levels[level].deviation, 1e-9f);
                height = Mathf.Min(next, 0.99f * height);
                levels[level] = new LOD(height, new[] { renderers[level] });
            }
            var group = root.AddComponent<LODGroup>();
            group.SetLODs(levels);
            group.localReferencePoint = bounds.center;
            group.size = size;
        }
    }
}
