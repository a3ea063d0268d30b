using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using UnityEngine;
using UnityEngine.Rendering;

namespace Shatter
{
    /// <summary>
    /// Reads the GLBs that shatter writes, and no others. A general importer may split, merge or
    /// round vertices, and the shader needs them as they were baked.
    /// </summary>
    public sealed class ShatterGlb
    {
        const int UnsignedShort = 5123, UnsignedInt = 5125;

        readonly byte[] bytes;
        readonly int binaryStart;
        readonly Document document;

        public ShatterGlb(byte[] file)
        {
            if (file.Length < 20 || Encoding.ASCII.GetString(file, 0, 4) != "glTF" ||
                BitConverter.ToUInt32(file, 8) != file.Length)
            {
                throw new InvalidDataException("a GLB is cut short, or is a Git LFS pointer");
            }
            int textLength = BitConverter.ToInt32(file, 12);
            bytes = file;
            binaryStart = 28 + textLength;
            document = JsonUtility.FromJson<Document>(Encoding.UTF8.GetString(file, 20, textLength));
        }

        public string MaterialName(int primitive)
        {
            return document.materials[document.meshes[0].primitives[primitive].material].name;
        }

        public byte[] ViewBytes(int index)
        {
            View view = document.bufferViews[index];
            var part = new byte[view.byteLength];
            Array.Copy(bytes, binaryStart + view.byteOffset, part, 0, part.Length);
            return part;
        }

        /// <summary>
        /// The first mesh with X mirrored and V up, and a submesh for each primitive. UV 0 holds the
        /// model's first two sets, UV 1 the shard, and UV 2 the crack or blend.
        /// </summary>
        public Mesh ToMesh(int lookupSet)
        {
            var positions = new List<Vector3>();
            var normals = new List<Vector3>();
            var tangents = new List<Vector4>();
            var colors = new List<Color>();
            var uvs = new List<Vector4>();
            var shards = new List<Vector2>();
            var lookups = new List<Vector2>();
            var submeshes = new List<int[]>();
            foreach (Primitive primitive in document.meshes[0].primitives)
            {
                Attributes has = primitive.attributes;
                submeshes.Add(Triangles(primitive.indices, positions.Count));
                for (int i = 0; i < document.accessors[has.POSITION].count; i++)
                {
                    positions.Add(Mirrored(has.POSITION, i));
                    normals.Add(Mirrored(has.NORMAL, i));
                    tangents.Add(Tangent(has.TANGENT, i));
                    colors.Add(VertexColor(has.COLOR_0, i));
                    Vector2 first = Uv(has.TEXCOORD_0, i), second = Uv(has.TEXCOORD_3, i);
                    uvs.Add(new Vector4(first.x, first.y, second.x, second.y));
                    shards.Add(Uv(has.TEXCOORD_1, i));
                    lookups.Add(Uv(has.Lookup(lookupSet), i));
                }
            }

            var mesh = new Mesh();
            mesh.indexFormat = positions.Count > 65535 ? IndexFormat.UInt32 : IndexFormat.UInt16;
            mesh.SetVertices(positions);
            mesh.SetNormals(normals);
            mesh.SetTangents(tangents);
            mesh.SetColors(colors);
            mesh.SetUVs(0, uvs);
            mesh.SetUVs(1, shards);
            mesh.SetUVs(2, lookups);
            mesh.subMeshCount = submeshes.Count;
            for (int i = 0; i < submeshes.Count; i++) mesh.SetTriangles(submeshes[i], i);
            return mesh;
        }

        /// <summary>Component k of an item, with integers as they are stored.</summary>
        double Number(int index, int width, int item, int k)
        {
            Accessor accessor = document.accessors[index];
            int start = binaryStart + document.bufferViews[accessor.bufferView].byteOffset +
                        accessor.byteOffset;
            int place = width * item + k;
            switch (accessor.componentType)
            {
                case UnsignedShort: return BitConverter.ToUInt16(bytes, start + 2 * place);
                case UnsignedInt: return BitConverter.ToUInt32(bytes, start + 4 * place);
                default: return BitConverter.ToSingle(bytes, start + 4 * place);
            }
        }

        Vector4 Item(int accessor, int width, int item)
        {
            var value = new Vector4();
            for (int k = 0; k < width; k++) value[k] = (float)Number(accessor, width, item, k);
            return value;
        }

        Vector3 Mirrored(int accessor, int item)
        {
            Vector4 value = Item(accessor, 3, item);
            return new Vector3(-value.x, value.y, value.z);
        }

        // The mirror turns the cross product round, so the sign must turn it back.
        Vector4 Tangent(int accessor, int item)
        {
            if (accessor < 0) return new Vector4(1f, 0f, 0f, 1f);
            Vector4 value = Item(accessor, 4, item);
            return new Vector4(-value.x, value.y, value.z, -value.w);
        }

        Color VertexColor(int accessor, int item)
        {
            if (accessor < 0) return new Color(1f, 1f, 1f, 1f);
            Vector4 words = Item(accessor, 4, item);
            return new Color(words.x / 65535f, words.y / 65535f, words.z / 65535f, words.w / 65535f);
        }

        Vector2 Uv(int accessor, int item)
        {
            if (accessor < 0) return new Vector2(0f, 0f);
            Vector4 value = Item(accessor, 2, item);
            return new Vector2(value.x, 1f - value.y);
        }

        int[] Triangles(int accessor, int firstVertex)
        {
            var corners = new int[document.accessors[accessor].count];
            for (int i = 0; i < corners.Length; i++)
            {
                int mirrored = i + 2 - 2 * (i % 3);
                corners[i] = firstVertex + (int)Number(accessor, 1, mirrored, 0);
            }
            return corners;
        }

        [Serializable]
        public sealed class Document
        {
            public Accessor[] accessors;
            public View[] bufferViews;
            public Shape[] meshes;
            public Named[] materials;
        }

        [Serializable]
        public sealed class Accessor
        {
            public int bufferView, byteOffset, componentType, count;
        }

        [Serializable]
        public sealed class View
        {
            public int byteOffset, byteLength;
        }

        [Serializable]
        public sealed class Shape
        {
            public Primitive[] primitives;
        }

        [Serializable]
        public sealed class Named
        {
            public string name;
        }

        [Serializable]
        public sealed class Primitive
        {
            public Attributes attributes;
            public int indices, material;
        }

        [Serializable]
        public sealed class Attributes
        {
            public int POSITION = -1, NORMAL = -1, TANGENT = -1, COLOR_0 = -1;
            public int TEXCOORD_0 = -1, TEXCOORD_1 = -1, TEXCOORD_2 = -1, TEXCOORD_3 = -1;
            public int TEXCOORD_4 = -1, TEXCOORD_5 = -1, TEXCOORD_6 = -1, TEXCOORD_7 = -1;
            public int TEXCOORD_8 = -1, TEXCOORD_9 = -1, TEXCOORD_10 = -1;

            public int Lookup(int set)
            {
                int[] fromTwo =
                {
                    TEXCOORD_2, TEXCOORD_3, TEXCOORD_4, TEXCOORD_5, TEXCOORD_6, TEXCOORD_7,
                    TEXCOORD_8, TEXCOORD_9, TEXCOORD_10,
                };
                return fromTwo[set - 2];
            }
        }
    }
}
