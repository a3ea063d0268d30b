// The ways of drawing a bake more cheaply, each against the plain way in the same engine.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { draw } from "../support/engine_pages.js";
import { bakeCrumbling, vaseLevels } from "../support/model.js";
import { countDifferences } from "../support/pictures.js";
import { once } from "../support/programs.js";

const near = { from: [3.2, 3.6, 5.4], to: [1, 0.4, 0.6] };
const crumbling = Object.fromEntries(
  ["keyed", "dense", "direct"].map((encoding) => [
    encoding,
    once(() => bakeCrumbling(encoding, "--emit", "glb", "--target", "three,babylon")),
  ]),
);

for (const engine of ["three", "babylon"]) {
  const picture = (name, bake, seconds, options = {}, view = near) =>
    draw(engine, name, {
      view,
      bake: { module: bake.url(engine), copies: [{ offset: [0, 0, 0], seconds }], ...options },
    });

  async function assertNearlySame(actual, expected, share) {
    const covered = countDifferences(expected, await draw(engine, "empty", { view: near }));
    const wrong = countDifferences(actual, expected);
    assert.ok(covered > 300, `only ${covered} pixels show the model`);
    assert.ok(wrong <= share * covered, `${wrong} of ${covered} pixels differ`);
  }

  describe(`The ${engine} adapter`, () => {
    for (const encoding of ["keyed", "dense"]) {
      it(`unpacks a ${encoding} texture with chunks, scales and cracks`, async () => {
        for (const seconds of [0.1, 0.27, 0.6]) {
          const packed = await picture("packed", crumbling[encoding](), seconds);
          const unpacked = await picture("unpacked", crumbling[encoding](), seconds, { unpack: true });
          assert.deepEqual([packed.unpacked, unpacked.unpacked], [false, true]);
          await assertNearlySame(unpacked, packed, 0.02);
        }
      });
    }

    it("plays a direct texture, which has nothing to unpack", async () => {
      const direct = await picture("direct", crumbling.direct(), 0.27, { unpack: true });
      assert.equal(direct.unpacked, false);
      await assertNearlySame(direct, await picture("dense", crumbling.dense(), 0.27), 0.03);
    });

    for (const format of ["glb", "obj"]) {
      it(`draws one level of the ${format}, and a lighter one from afar`, async () => {
        const { triangle_count: full, lods } = vaseLevels().manifest;
        const main = await picture("level_0", vaseLevels(), 0.2, { format, level: 0 });
        assert.equal(main.triangles, full);
        const light = await picture("level_1", vaseLevels(), 0.2, { format, level: 1 });
        assert.equal(light.triangles, lods[0].triangle_count);
        await assertNearlySame(light, main, 0.3);

        const from = async (z) => {
          const view = { from: [0, 1, z], to: [0, 1, 0] };
          return (await picture("chosen", vaseLevels(), 0.2, { format }, view)).triangles;
        };
        assert.equal(await from(2), full);
        assert.equal(await from(5000), lods[1].triangle_count);
      });
    }

    it("plays the compressed GLB", async () => {
      const compressed = await picture("meshopt", vaseLevels(), 0.2, { format: "meshopt", level: 1 });
      await assertNearlySame(compressed, await picture("glb", vaseLevels(), 0.2, { level: 1 }), 0.01);
    });
  });
}
