// What the modules in this folder know about a bake. When shatter writes one of them, it replaces
// the line that imports this file with the values themselves.

export const bake: {
  name: string;
  /** Names in the bake's folder. */
  files: { texture: string; obj: string; glb: string | null; dust: string | null };
  /** Seconds from the first frame to the last. */
  duration: number;
  /** Holds the whole playback. */
  bounds: { min: number[]; max: number[] };
  /** A typical width of the intact model, which sets the size of its dust. */
  girth: number;
  ground: number | null;
  doubleSided: boolean;
  /** Those of the OBJ, in its order. Colours are linear. */
  materials: {
    name: string;
    color: number[];
    opacity: number;
    metallic: number;
    roughness: number;
  }[];
  /** A linear colour. */
  dustColor: number[];
  /** Differs between bakes whose decoders do. */
  decoderKey: string;
};

/** GLSL that declares shatterTexture, and reads poses from it. */
export const decoder: string;

/** The GLSL of dust.glsl. */
export const dustFunctions: string;
