import { bytesOf, useWith } from "./webgl.js";

/**
 * @typedef {object} PageMap
 * @property {number} image
 * @property {[u: number, v: number]} wrap 0 repeats, 1 clamps and 2 mirrors.
 * @property {boolean} nearest
 * @property {number[]} place A matrix from the mesh's UVs to the image's.
 *
 * @typedef {object} Finish What src/preview/page_finishes.cpp writes for a material.
 * @property {(PageMap | null)[]} maps In the order of MAP_NAMES.
 * @property {import("./webgl.js").Uniforms} uniforms
 */

const MAP_NAMES = ["color", "normal", "emission"];
const FIRST_MAP_UNIT = 2;

/** @type {Finish} */
const PLAIN_FINISH = {
  maps: [],
  uniforms: { alphaMode: 0, alphaCutoff: 0, normalScale: 0, emission: [0, 0, 0], unlit: 0 },
};

/**
 * Bottom row first. An image that the browser cannot read is left out, and one that the GPU cannot hold is made smaller.
 * @param {WebGL2RenderingContext} gl
 * @param {string} base64
 */
export async function decodeMap(gl, base64) {
  /** @type {ImageBitmapOptions} */
  const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  const blob = new Blob([bytesOf(base64)]);
  const bitmap = await createImageBitmap(blob, { ...asStored, imageOrientation: "flipY" }).catch(() => null);
  const limit = Number(gl.getParameter(gl.MAX_TEXTURE_SIZE));
  if (!bitmap || Math.max(bitmap.width, bitmap.height) <= limit) return bitmap;
  const size = { resizeWidth: Math.min(bitmap.width, limit), resizeHeight: Math.min(bitmap.height, limit) };
  return createImageBitmap(bitmap, { ...asStored, ...size });
}

/** The maps of a bake's materials, on the GPU. */
export class Finishes {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Finish[]} finishes
   * @param {(ImageBitmap | null)[]} images
   */
  constructor(gl, finishes, images) {
    this.gl = gl;
    this.finishes = finishes;
    /** @type {WebGLTexture[]} */
    this.textures = [];
    gl.activeTexture(gl.TEXTURE0 + FIRST_MAP_UNIT);
    const blank = (/** @type {number[]} */ pixel) => this.upload(new ImageData(new Uint8ClampedArray(pixel), 1), false);
    const white = blank([255, 255, 255, 255]);
    this.blanks = [white, blank([128, 128, 255, 255]), white];

    /** @type {Map<string, WebGLTexture>} */
    const uploaded = new Map();
    this.bindings = finishes.map(({ maps }) =>
      maps.map((map, slot) => {
        const image = map && images[map.image];
        if (!map || !image) return null;
        const isSrgb = MAP_NAMES[slot] !== "normal";
        const key = `${map.image} ${isSrgb}`;
        const texture = uploaded.get(key) ?? this.upload(image, isSrgb);
        uploaded.set(key, texture);
        return { texture, sampler: this.samplerFor(map) };
      }),
    );
  }

  /**
   * @param {ImageBitmap | ImageData} image
   * @param {boolean} isSrgb
   */
  upload(image, isSrgb) {
    const { gl } = this;
    const texture = gl.createTexture();
    this.textures.push(texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, isSrgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }

  dispose() {
    for (const texture of this.textures) this.gl.deleteTexture(texture);
    for (const binding of this.bindings.flat()) this.gl.deleteSampler(binding?.sampler ?? null);
  }

  /** @param {PageMap} map */
  samplerFor({ wrap, nearest }) {
    const { gl } = this;
    const modes = [gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT];
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, modes[wrap[0]] ?? gl.REPEAT);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, modes[wrap[1]] ?? gl.REPEAT);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, nearest ? gl.NEAREST : gl.LINEAR);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    return sampler;
  }

  /**
   * Makes a program current, with a material's maps and values.
   * @param {WebGLProgram} program
   * @param {number} index -1 for no maps.
   */
  use(program, index) {
    const { gl } = this;
    const { maps, uniforms } = this.finishes[index] ?? PLAIN_FINISH;
    useWith(gl, program, uniforms);
    MAP_NAMES.forEach((name, slot) => {
      const unit = FIRST_MAP_UNIT + slot;
      const binding = this.bindings[index]?.[slot];
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, binding?.texture ?? this.blanks[slot] ?? null);
      gl.bindSampler(unit, binding?.sampler ?? null);
      gl.uniform1i(gl.getUniformLocation(program, `${name}Map`), unit);
      const place = maps[slot]?.place;
      if (place) useWith(gl, program, { [`${name}Place`]: place });
    });
  }
}
