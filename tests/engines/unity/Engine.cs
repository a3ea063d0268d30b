// Stands in for UnityEngine and UnityEditor: the members that the package uses, with the signatures
// of Unity's reference source, and just enough behaviour to record what the importer makes.

using System;
using System.Collections.Generic;
using System.IO;
using System.Web.Script.Serialization;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum CullMode { Off = 0, Front = 1, Back = 2 }
    public enum BlendMode { Zero = 0, One = 1, OneMinusSrcAlpha = 10 }
    public enum RenderQueue { AlphaTest = 2450, Transparent = 3000 }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        public int calls;
        public void Invoke() { calls++; }
    }
}

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 }
    public enum FilterMode { Point, Bilinear, Trilinear }
    public enum TextureWrapMode { Repeat, Clamp, Mirror }

    public sealed class ExecuteAlways : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public static class Application { public static bool isPlaying { get { return true; } } }
    public static class Time { public static float deltaTime { get { return 1f / 32f; } } }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json) { return new JavaScriptSerializer().Deserialize<T>(json); }
    }

    public static class Mathf
    {
        public static float Max(float a, float b) { return Math.Max(a, b); }
        public static float Min(float a, float b) { return Math.Min(a, b); }
        public static float Clamp(float value, float min, float max) { return Min(Max(value, min), max); }
        public static float Repeat(float t, float length) { return t - length * (float)Math.Floor(t / length); }
        public static bool IsPowerOfTwo(int value) { return (value & (value - 1)) == 0; }
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public float this[int index]
        {
            set { if (index == 0) x = value; else if (index == 1) y = value; else if (index == 2) z = value; else w = value; }
        }
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }
        [ScriptIgnore] public Color gamma { get { return new Color(Srgb(r), Srgb(g), Srgb(b), a); } }
        static float Srgb(float x) { return x < 0.0031308f ? 12.92f * x : 1.055f * (float)Math.Pow(x, 1 / 2.4) - 0.055f; }
    }

    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public void SetMinMax(Vector3 min, Vector3 max)
        {
            center = new Vector3((min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2);
            size = new Vector3(max.x - min.x, max.y - min.y, max.z - min.z);
        }
    }

    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        [ScriptIgnore] public Renderer[] renderers;
        public LOD(float height, Renderer[] own) { screenRelativeTransitionHeight = height; renderers = own; }
    }

    public class Object
    {
        public string name { get; set; }

        /// <summary>What its setters were given.</summary>
        public Dictionary<string, object> seen = new Dictionary<string, object>();
    }

    public class Component : Object { }
    public class MonoBehaviour : Component { }
    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public sealed class MeshRenderer : Renderer { }

    public class Transform : Component
    {
        public List<GameObject> children = new List<GameObject>();
        [ScriptIgnore] public GameObject gameObject;
        public void SetParent(Transform parent, bool worldPositionStays) { parent.children.Add(gameObject); }
    }

    public sealed class GameObject : Object
    {
        public GameObject(string own) { name = own; transform = new Transform { gameObject = this }; }
        public Transform transform { get; private set; }
        public T AddComponent<T>() where T : Component
        {
            return (T)(seen[typeof(T).Name] = Activator.CreateInstance<T>());
        }
    }

    public class Renderer : Component
    {
        public Material[] sharedMaterials { get; set; }
        public void GetPropertyBlock(MaterialPropertyBlock block) { block.values = new Dictionary<string, object>(seen); }
        public void SetPropertyBlock(MaterialPropertyBlock block) { seen = block.values; }
    }

    public sealed class MaterialPropertyBlock
    {
        public Dictionary<string, object> values;
        public void SetFloat(int id, float value) { values[Shader.names[id]] = value; }
    }

    public class LODGroup : Component
    {
        public float size { get; set; }
        public Vector3 localReferencePoint { get; set; }
        public void SetLODs(LOD[] lods) { seen["lods"] = lods; }
    }

    public sealed class Shader : Object
    {
        public static List<string> names = new List<string>();
        public static int PropertyToID(string name) { names.Add(name); return names.Count - 1; }
    }

    public class Material : Object
    {
        public Material(Shader shader) { }
        public int renderQueue { get; set; }
        public void SetTexture(string name, Texture2D value) { seen[name] = value; }
        public void SetColor(string name, Color value) { seen[name] = value; }
        public void SetVector(string name, Vector4 value) { seen[name] = value; }
        public void SetFloat(string name, float value) { seen[name] = value; }
        public void EnableKeyword(string keyword) { seen[keyword] = true; }
        public void SetShaderPassEnabled(string passName, bool enabled) { seen[passName] = enabled; }
    }

    public sealed class Texture2D : Object
    {
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear)
        {
            seen["mipmaps"] = mipChain;
            seen["linear"] = linear;
        }
        public int width { get; set; }
        public int height { get; set; }
        public FilterMode filterMode { get; set; }
        public TextureWrapMode wrapModeU { get; set; }
        public TextureWrapMode wrapModeV { get; set; }
        public void Compress(bool highQuality) { seen["compressed"] = true; }
    }

    public static class ImageConversion
    {
        public static bool LoadImage(this Texture2D tex, byte[] data)
        {
            tex.width = 256 * data[18] + data[19];
            tex.height = 256 * data[22] + data[23];
            return data[1] == 'P';
        }
    }

    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public int subMeshCount { get; set; }
        public Bounds bounds { get; set; }
        public void SetVertices(List<Vector3> values) { seen["positions"] = values; }
        public void SetNormals(List<Vector3> values) { seen["normals"] = values; }
        public void SetTangents(List<Vector4> values) { seen["tangents"] = values; }
        public void SetColors(List<Color> values) { seen["colors"] = values; }
        public void SetUVs(int channel, List<Vector2> values) { seen["uv" + channel] = values; }
        public void SetUVs(int channel, List<Vector4> values) { seen["uv" + channel] = values; }
        public void SetTriangles(int[] triangles, int submesh) { seen["triangles" + submesh] = triangles; }
    }
}

namespace UnityEditor
{
    public static class FileUtil { public static string GetPhysicalPath(string path) { return path; } }

    public static class AssetDatabase
    {
        public static T LoadAssetAtPath<T>(string path) where T : UnityEngine.Object
        {
            return File.Exists(path) ? Activator.CreateInstance<T>() : null;
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }

    public class AssetImportContext
    {
        public string assetPath { get; set; }
        public UnityEngine.Object mainObject { get; private set; }
        public List<string> needs = new List<string>(), errors = new List<string>();
        [ScriptIgnore] public Dictionary<string, object> objects = new Dictionary<string, object>();
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { objects.Add(identifier, obj); }
        public void SetMainObject(UnityEngine.Object obj) { mainObject = obj; }
        public void DependsOnSourceAsset(string path) { needs.Add(Path.GetFileName(path)); }
        public void DependsOnArtifact(string path) { needs.Add(Path.GetFileName(path)); }
        public void LogImportError(string message, UnityEngine.Object obj = null) { errors.Add(message); }
    }
}
