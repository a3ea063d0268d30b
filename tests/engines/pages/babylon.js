import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/Node/Blocks/index.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";

import { MeshoptDecoder } from "/node_modules/three/examples/jsm/libs/meshopt_decoder.module.js";
import { canvas, fieldOfView, readCanvas, sunFrom } from "./canvas.js";

// Babylon.js would fetch the decoder from the web. This gives it a script that has nothing to do.
window.MeshoptDecoder = MeshoptDecoder;
MeshoptCompression.Configuration.decoder.url = URL.createObjectURL(new Blob([";"]));

const engine = new Engine(canvas, false, { preserveDrawingBuffer: true });

/** Where Babylon.js puts a point of a right-handed model. */
const inScene = (scene, [x, y, z]) => new Vector3(scene.useRightHandedSystem ? x : -x, y, z);

async function played(scene, { module, format, copies, unpack, level = null }) {
  const { loadShatter } = await import(module);
  const first = await loadShatter(scene, { format, unpack });
  const all = copies.map((_, i) => (i === 0 ? first : first.createInstance()));
  for (const [i, { offset, seconds, clip }] of copies.entries()) {
    all[i].root.position = inScene(scene, offset);
    all[i].level = level;
    if (clip) all[i].setClip(clip, seconds);
    else all[i].time = seconds;
  }
  return all.map((shatter) => shatter.root);
}

async function playedByGraph(scene, { url, mesh, seconds }) {
  const { meshes } = await ImportMeshAsync(mesh, scene);
  const material = NodeMaterial.Parse(await (await fetch(url)).json(), scene);
  material.getBlockByName("seconds").value = seconds;
  for (const part of meshes) part.material = material;
  return meshes;
}

function posed(scene, { positions, normals, uvs, color, roughness, map }) {
  const sign = scene.useRightHandedSystem ? 1 : -1;
  const mirrored = (list) => list.map((value, i) => (i % 3 === 0 ? sign * value : value));
  const mesh = new Mesh("posed", scene);
  mesh.setVerticesData("position", mirrored(positions));
  mesh.setVerticesData("normal", mirrored(normals));
  mesh.setVerticesData("uv", uvs);
  mesh.setIndices(Array.from({ length: uvs.length / 2 }, (_, i) => i));
  mesh.sideOrientation = 1;
  mesh.receiveShadows = true;
  mesh.material = Object.assign(new PBRMaterial("posed", scene), { metallic: 0, roughness });
  mesh.material.albedoColor.fromArray(color);
  if (map) mesh.material.albedoTexture = new Texture(map, scene, { useSRGBBuffer: true });
  return mesh;
}

window.draw = async ({ bake, graph, parts = [], view, shadows = true, rightHanded = false }) => {
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  const camera = new TargetCamera("camera", inScene(scene, view.from), scene);
  camera.setTarget(inScene(scene, view.to));
  Object.assign(camera, { fov: fieldOfView, minZ: 0.1, maxZ: 100 });

  new HemisphericLight("sky", Vector3.Up(), scene).intensity = 0.3;
  const sun = new DirectionalLight("sun", inScene(scene, sunFrom).negate(), scene);
  sun.position = inScene(scene, sunFrom);
  Object.assign(sun, { intensity: 2, shadowFrustumSize: 10, shadowMinZ: 1, shadowMaxZ: 20 });
  const generator = new ShadowGenerator(512, sun);
  generator.bias = 0.002;
  generator.darkness = shadows ? 0 : 1;
  const ground = CreateGround("ground", { width: 60, height: 60 }, scene);
  ground.position.y = -0.02;
  ground.receiveShadows = true;
  ground.material = Object.assign(new PBRMaterial("ground", scene), { metallic: 0, roughness: 1 });
  ground.material.albedoColor.set(0.4, 0.4, 0.4);

  const casters = parts.map((part) => posed(scene, part));
  if (bake) casters.push(...(await played(scene, bake)));
  if (graph) await playedByGraph(scene, graph);
  // With no caster at all, every material would be compiled again without shadows.
  for (const caster of shadows && casters.length > 0 ? casters : [ground])
    generator.addShadowCaster(caster);

  // A shadow's shader is made from that of the material, so it is ready a frame later.
  for (let frame = 0; frame < 2; frame++) {
    await scene.whenReadyAsync(true);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
  const shown = scene.meshes.filter((m) => m.isVisible && "shatterTime" in (m.instancedBuffers ?? {}));
  return {
    ...readCanvas(),
    triangles: shown.reduce((sum, mesh) => sum + mesh.getTotalIndices() / 3, 0),
    unpacked: shown[0]?.material.getActiveTextures().some((map) => map.textureType === 1),
  };
};
