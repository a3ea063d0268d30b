// @ts-check
// What the three.js and Babylon.js adapters have in common. shatter copies it into each.

/**
 * The lightest level of detail that looks right: 0 is the main mesh.
 * @param {{ deviation: number }[]} lods
 * @param {number} allowed How far a level may stray, in the model's own metres.
 */
export function levelWithin(lods, allowed) {
  return lods.findLastIndex(({ deviation }) => deviation <= allowed) + 1;
}

/**
 * How far a point is from a box; 0 inside it.
 * @param {{ min: number[], max: number[] }} box
 * @param {number[]} point
 */
export function distanceToBox({ min, max }, point) {
  return Math.hypot(...point.map((value, i) => Math.max(min[i] - value, value - max[i], 0)));
}

/**
 * The texels of an 8-bit PNG, each as a number with red lowest. A canvas would not do: browsers
 * add noise to what is read from one, against fingerprinting.
 * @param {ArrayBuffer} file
 */
async function pngWords(file) {
  const view = new DataView(file);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  const channels = { 0x802: 3, 0x806: 4 }[view.getUint16(24)];
  if (!channels || view.getUint8(28) !== 0) throw new Error("it is not plain 8-bit RGB or RGBA");
  const parts = [];
  for (let at = 8; at + 12 <= file.byteLength; at += view.getUint32(at) + 12) {
    const isData = view.getUint32(at + 4) === 0x49444154;
    if (isData) parts.push(new Uint8Array(file, at + 8, view.getUint32(at)));
  }
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());

  const stride = 1 + channels * width;
  const words = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const filter = bytes[y * stride];
    for (let i = 0, at = y * stride + 1; i < stride - 1; i++, at++) {
      const left = i < channels ? 0 : bytes[at - channels];
      const up = y === 0 ? 0 : bytes[at - stride];
      if (filter === 4) {
        const corner = y === 0 || i < channels ? 0 : bytes[at - stride - channels];
        const [a, b, c] = [left, up, corner].map((v) => Math.abs(left + up - corner - v));
        bytes[at] += a <= b && a <= c ? left : b <= c ? up : corner;
      } else if (filter > 0) {
        bytes[at] += filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
      }
      if (i % channels < 3) words[y * width + ((i / channels) | 0)] |= bytes[at] << (8 * (i % channels));
    }
  }
  return { words, width, height };
}

const floatBits = new DataView(new ArrayBuffer(4));

/** @param {number} bits */
function floatOf(bits) {
  floatBits.setInt32(0, bits);
  return floatBits.getFloat32(0);
}

/** A dense or keyed texture, as the manual's "Texture layout" describes it. */
class PackedTexture {
  /** @param {{ words: Int32Array, width: number, height: number }} image */
  constructor({ words, width, height }) {
    const sum = words.subarray(1, 8).reduce((total, word) => total + word, 257 * width + height);
    if (words[1] !== 846595 || words[2] >> 16 > 2 || sum % 2 ** 24 !== words[8]) {
      throw new Error("it was resized, compressed or edited");
    }
    this.words = words;
    this.flags = words[2];
    this.shardCount = words[3];
    this.frameCount = words[4];
    this.fps = words[5];
    this.stride = 4 * words[6];
    this.step = floatOf(words[7] << 8);
    this.gravity = [9, 10, 11].map((at) => floatOf(words[at] << 8));
    this.crackCount = words[12];
    this.scalesColumn = this.flags & 8 ? 10 : 7;
    this.cracksAt = 16 + (this.scalesColumn + (this.flags & 16 ? 3 : 0)) * this.shardCount;
  }

  /**
   * Three numbers whose bytes are `stride` apart.
   * @param {number} address
   * @param {number} stride
   * @param {number} count
   */
  numbers(address, stride, count) {
    return [0, 8, 16].map((shift) => {
      let number = 0;
      for (let k = 0; k < count; k++) {
        number |= ((this.words[address + k * stride] >> shift) & 255) << (8 * k);
      }
      return number;
    });
  }

  /**
   * @param {number} column
   * @param {number} shard
   */
  list(column, shard) {
    const [a, b, c] = [0, 1, 2].map((k) => this.words[16 + (column + k) * this.shardCount + shard]);
    const [address, count, first] = [a + (b >> 17) * 2 ** 24, b & 131071, c & 131071];
    const item = (/** @type {number} */ frame) =>
      this.words[address + Math.max(0, Math.min(frame - first, count - 1))];
    return { address, count, first, bits: c >> 17, item };
  }

  /**
   * The poses of a shard's track. In a dense one, each frame has a key.
   * @param {number} shard
   */
  keys(shard) {
    const { address, count, first, bits } = this.list(4, shard);
    const [offsetBytes, turnBytes] = [2, 4].map((flag) => (this.flags & flag ? 3 : 2));
    const signed = (/** @type {number} */ at, /** @type {number} */ bytes) =>
      this.numbers(at, this.stride, bytes).map((number) => number - 2 ** (8 * bytes - 1));
    return Array.from({ length: count }, (_, i) => {
      const timing = this.flags & 1 ? this.words[address + i - this.stride] : 2 * (first + i);
      const s = signed(address + i + offsetBytes * this.stride, turnBytes).map(
        (number) => number / (2 ** bits - 1),
      );
      const k = 2 / (1 + s[0] * s[0] + s[1] * s[1] + s[2] * s[2]);
      return {
        frame: timing >> 1,
        falls: timing & 1,
        offset: signed(address + i, offsetBytes).map((number) => number * this.step),
        rotation: [k * s[0], k * s[1], k * s[2], k - 1],
      };
    });
  }
}

/**
 * Writes the offset at `at`, and the rotation a texel later.
 * @param {Float32Array} texels
 * @param {number} at
 * @param {ReturnType<PackedTexture["keys"]>} keys The two around `frame`.
 * @param {number} frame
 * @param {number[]} gravity
 */
function putPose(texels, at, [a, b], frame, gravity) {
  const span = Math.max(b.frame - a.frame, 1);
  const since = Math.max(0, Math.min(frame - a.frame, span));
  const t = since / span;
  const sag = (a.falls * since * (since - span)) / 2;
  for (let i = 0; i < 3; i++) {
    texels[at + i] = a.offset[i] + (b.offset[i] - a.offset[i]) * t + gravity[i] * sag;
  }
  const cosine = a.rotation.reduce((sum, value, i) => sum + value * b.rotation[i], 0);
  const [e, u] = [1 - Math.abs(cosine), 2 * t - 1];
  const s = t - (u * (1 - u * u) * e * (5 + e * (1 + u * u))) / 60;
  const q = a.rotation.map((value, i) => value * (1 - s) + b.rotation[i] * (cosine < 0 ? -s : s));
  const size = Math.hypot(...q);
  for (let i = 0; i < 4; i++) texels[at + 4 + i] = q[i] / size;
}

/**
 * The float texels that unpacked.glsl reads, and the constants that it needs.
 * @param {PackedTexture} packed
 */
function unpacked(packed) {
  const { shardCount, crackCount, flags } = packed;
  const shards = Array.from({ length: shardCount }, (_, shard) => ({
    pivot: packed.numbers(16 + shard, shardCount, 4).map(floatOf),
    keys: packed.keys(shard),
    owners: flags & 8 ? packed.list(7, shard) : null,
    scales: flags & 16 ? packed.list(packed.scalesColumn, shard) : null,
  }));
  let frames = 1;
  for (const { keys, owners, scales } of shards) {
    frames = Math.max(frames, (keys.at(-1)?.frame ?? 0) + 1);
    for (const list of [owners, scales]) if (list) frames = Math.max(frames, list.first + list.count);
  }
  const poseTexels = flags & 8 ? 3 : 2;
  const slot = (/** @type {number} */ shard, /** @type {number} */ frame) =>
    4 * (shardCount + crackCount + (shard * frames + frame) * poseTexels);
  const rowBits = Math.ceil(Math.log2(slot(shardCount, 0) / 4) / 2);
  if (rowBits > 12) throw new Error("it would be over 4096 texels wide");
  const width = 2 ** rowBits;
  const height = Math.ceil(slot(shardCount, 0) / 4 / width);

  const texels = new Float32Array(4 * width * height);
  for (let crack = 0; crack < crackCount; crack++) {
    texels[4 * (shardCount + crack)] = packed.words[packed.cracksAt + crack];
  }
  for (const [shard, { pivot, keys }] of shards.entries()) {
    texels.set(pivot, 4 * shard);
    for (let frame = 0, key = 0; frame < frames && keys.length > 0; frame++) {
      while (key + 2 < keys.length && keys[key + 1].frame <= frame) key++;
      const around = [keys[key], keys[key + 1] ?? keys[key]];
      putPose(texels, slot(shard, frame), around, frame, packed.gravity);
      if (poseTexels === 3) texels.set(pivot, slot(shard, frame) + 8);
    }
  }
  for (const [shard, { owners, scales }] of shards.entries()) {
    for (let frame = 0; frame < frames; frame++) {
      const from = slot(owners?.item(frame) ?? shard, frame);
      texels.copyWithin(slot(shard, frame), from, from + 4 * poseTexels);
      texels[slot(shard, frame) + 3] = scales ? scales.item(frame) / 32768 : 1;
    }
  }
  const constants = Object.entries({
    SHARD_COUNT: shardCount,
    FRAME_COUNT: packed.frameCount,
    FPS: packed.fps,
    STORED_FRAMES: frames,
    CRACK_COUNT: crackCount,
    POSE_TEXELS: poseTexels,
    ROW_BITS: rowBits,
  }).map(([name, value]) => `const int SHATTER_${name} = ${value};\n`);
  return { texels, width, height, constants: constants.join("") };
}

/**
 * Loads a dense or keyed texture as a pose for every frame. If it cannot be unpacked, this says why
 * on the console and gives null, so that the texture plays as it is.
 * @param {string} url
 */
export async function loadUnpacked(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return unpacked(new PackedTexture(await pngWords(await response.arrayBuffer())));
  } catch (error) {
    console.warn(`Could not unpack ${url}, so it plays packed: ${error}`);
    return null;
  }
}

/**
 * The time of the whole bake that shows a clip `seconds` after its start. A loop goes round, and
 * any other clip holds at its ends.
 * @param {{ name: string, start: number, duration: number, loop: boolean, after: number }[]} clips
 * @param {string} name
 * @param {number} seconds
 */
export function clipTime(clips, name, seconds) {
  const clip = clips.find((other) => other.name === name);
  if (!clip) {
    const names = clips.map((other) => other.name).join(", ");
    throw new Error(`This bake has no clip named "${name}". It has: ${names}.`);
  }
  const { start, duration } = clip;
  if (clip.loop && duration > 0) return start + seconds - duration * Math.floor(seconds / duration);
  return seconds < duration ? start + Math.max(seconds, 0) : clip.after;
}
