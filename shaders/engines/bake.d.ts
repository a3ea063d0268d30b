// What the modules in this folder know about a bake. When shatter writes one of them, it replaces
// the line that imports this file with the values themselves.

export const bake: {
  name: string;
  /** Names in the bake's folder. */
  files: {
    texture: string;
    obj: string;
    glb: string | null;
    meshopt: string | null;
    dust: string | null;
  };
  /** Seconds from the first frame to the last. */
  duration: number;
  /** At least one. Times are seconds of the whole bake; `after` is the one to show once it is over. */
  clips: { name: string; start: number; duration: number; loop: boolean; after: number }[];
  /** Holds the whole playback. */
  bounds: { min: number[]; max: number[] };
  /** A typical width of the intact model, which sets the size of its dust. */
  girth: number;
  ground: number | null;
  doubleSided: boolean;
  /** The GLB's TEXCOORD set that the shader needs beside the shard's: 2, unless the bake bends. */
  lookupSet: number;
  /** Those of the OBJ, in its order. Colours are linear. */
  materials: {
    name: string;
    color: number[];
    opacity: number;
    metallic: number;
    roughness: number;
  }[];
  /** The lighter levels: how far each strays in metres, and which of `materials` it uses. */
  lods: { obj: string; deviation: number; materials: number[] }[];
  /** A linear colour. */
  dustColor: number[];
  /** Differs between bakes whose decoders do. */
  decoderKey: string;
};

/** GLSL that declares shatterTexture, and reads poses from it. */
export const decoder: string;

/** The same for what loadUnpacked() gives, after its constants. Blank if there is no such thing. */
export const unpackedDecoder: string;

/** The GLSL of dust.glsl. */
export const dustFunctions: string;
