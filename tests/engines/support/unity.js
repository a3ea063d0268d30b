// Reads the shader that we write for Unity.

import { fromHlsl, runShader } from "./shaders.js";

export const mirrored = ([x, y, z]) => [-x, y, z];

/** The code that all passes share. */
export const sharedCode = (bake) => bake.text("unity_passes").match(/HLSLINCLUDE([^]*?)ENDHLSL/)[1];

/** The position and normal of each `{ position, normal, shard, lookup }`, all in Unity's terms. */
export function playInUnity(bake, rest, seconds) {
  const source = fromHlsl(
    sharedCode(bake),
    `ShatterInput v = (ShatterInput)0;
    v.position = rest; v.normal = normal; v.tangent = 1; v.shard = shard; v.lookup = crack;
    float4x4 same = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    ShatterPoint at = shatterPointAt(v, times.x, same, same);
    result.position = result.previous = at.position;
    result.normal = at.normal.xyz; result.damaged = at.normal.w;`,
  );
  const vertices = rest.map((v) => [v.position, v.normal, v.shard, v.lookup, [seconds, seconds]]);
  return runShader({ source, vertices, texture: bake.path("texture"), bottomRowFirst: true });
}
