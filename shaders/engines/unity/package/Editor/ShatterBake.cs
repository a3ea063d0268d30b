using System;

namespace Shatter
{
    /// <summary>What a .shatter file says. Its space is the bake's: right-handed, in metres.</summary>
    [Serializable]
    public sealed class ShatterBake
    {
        public int version;

        /// <summary>What its name has beyond that of its meshes, such as ".v2".</summary>
        public string variant;

        public float duration;
        public float[] boundsMin, boundsMax;

        /// <summary>The GLB's UV set that names cracks and blends.</summary>
        public int lookupSet;

        public ShatterClip[] clips;
        public Level[] levels;

        /// <summary>One for each primitive of the main mesh.</summary>
        public Look[] looks;

        [Serializable]
        public sealed class Level
        {
            /// <summary>How far it strays from the main mesh.</summary>
            public float deviation;

            /// <summary>The look of each of its primitives.</summary>
            public int[] looks;
        }

        [Serializable]
        public sealed class Look
        {
            /// <summary>Linear.</summary>
            public float[] color, emission;

            public float metallic, roughness, normalScale, occlusionStrength, cutoff;

            /// <summary>"opaque", "mask" or "blend".</summary>
            public string alpha;

            public bool doubleSided;
            public Map[] maps;
        }

        [Serializable]
        public sealed class Map
        {
            /// <summary>"Color", "Normal", "Finish", "Occlusion" or "Emission".</summary>
            public string role;

            /// <summary>The GLB's buffer view that holds its PNG or JPEG.</summary>
            public int view;

            /// <summary>The image's U and V, as factors of the mesh's U, its V and 1.</summary>
            public float[] u, v;

            public int uvSet;
            public string wrapU, wrapV;
            public bool nearest;
        }
    }
}
