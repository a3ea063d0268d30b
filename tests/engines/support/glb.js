// Reads a GLB with no library, as an importer would.

const arrays = { 5121: Uint8Array, 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };
const widths = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** The JSON, with `items(accessor)` for an accessor's values and `view(i)` for a view's bytes. */
export function readGlb(bytes) {
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.subarray(20, jsonEnd));
  gltf.view = (index) => {
    const { byteOffset = 0, byteLength } = gltf.bufferViews[index];
    return bytes.subarray(jsonEnd + 8 + byteOffset).subarray(0, byteLength);
  };
  gltf.items = (index) => {
    const { bufferView, byteOffset = 0, componentType, count, type } = gltf.accessors[index];
    const width = widths[type];
    const numbers = new arrays[componentType](
      new Uint8Array(gltf.view(bufferView)).buffer,
      byteOffset,
      count * width,
    );
    return Array.from({ length: count }, (_, i) =>
      Array.from(numbers.subarray(i * width, (i + 1) * width)),
    );
  };
  return gltf;
}

/** Each vertex of a mesh, as an object of its attributes and its material's name. */
export function verticesOf(gltf, mesh = 0) {
  return gltf.meshes[mesh].primitives.flatMap(({ attributes, material }) => {
    const lists = Object.entries(attributes).map(([name, accessor]) => [
      name,
      gltf.items(accessor),
    ]);
    return lists[0][1].map((_, i) => ({
      material: gltf.materials[material].name,
      ...Object.fromEntries(lists.map(([name, values]) => [name, values[i]])),
    }));
  });
}

/** The number in a lookup UV, for fewer than 32,768. */
export const unpack = ([u, v]) => Math.floor(256 * u) + 256 * Math.floor(256 * v);

/** The nearest half float. */
export function toHalf(value) {
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), -14) - 10);
  return Math.round(value / step) * step;
}
