// A bent bar in each adapter, against its last frame as an ordinary mesh in the same engine.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { draw } from "../support/engine_pages.js";
import { readGlb } from "../support/glb.js";
import { saggingBar } from "../support/model.js";
import { countDifferences } from "../support/pictures.js";

const view = { from: [0.3, 1.1, 0.5], to: [0.37, 0.93, 0] };

function finalParts() {
  const gltf = readGlb(saggingBar().bytes("final"));
  return gltf.meshes[0].primitives.map(({ attributes, indices, material }) => {
    const corners = (name) => {
      const items = gltf.items(attributes[name]);
      return gltf.items(indices).flatMap(([index]) => items[index]);
    };
    const look = gltf.materials[material].pbrMetallicRoughness;
    return {
      positions: corners("POSITION"),
      normals: corners("NORMAL"),
      uvs: corners("TEXCOORD_0"),
      color: look.baseColorFactor.slice(0, 3),
      roughness: look.roughnessFactor ?? 1,
    };
  });
}

/** The pixels that differ from the final mesh, as a share of those that it covers. */
async function wrongShare(engine, name, scene) {
  const plain = { view, shadows: false };
  const expected = await draw(engine, "bent_final", { ...plain, parts: finalParts() });
  const covered = countDifferences(expected, await draw(engine, "empty", plain));
  assert.ok(covered > 1000, `only ${covered} pixels show the model`);
  return countDifferences(await draw(engine, name, { ...plain, ...scene }), expected) / covered;
}

for (const engine of ["three", "babylon"]) {
  describe(`A bent bar in ${engine}`, () => {
    for (const options of [{ format: "glb" }, { format: "meshopt" }, { format: "obj", unpack: true }]) {
      it(`plays from the ${options.format}`, async () => {
        const copies = [{ offset: [0, 0, 0], seconds: 9 }];
        const bake = { module: saggingBar().url(engine), copies, ...options };
        const share = await wrongShare(engine, `bent_${options.format}`, { bake });
        assert.ok(share < 0.02, `${share} of the pixels differ`);
      });
    }
  });
}
