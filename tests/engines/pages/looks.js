// Draws a model's own file, or frame 0 of its bake, under light that shows gloss and bumps.

import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import * as MikkTSpace from "three/addons/libs/mikktspace.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { computeMikkTSpaceTangents } from "three/addons/utils/BufferGeometryUtils.js";

import { canvas, readCanvas } from "./canvas.js";

const renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath("/node_modules/three/examples/jsm/libs/draco/"));

/** Without tangents three.js has a rule of its own. glTF asks for those of MikkTSpace. */
async function addTangents({ geometry, material }) {
  if (!material.normalMap || geometry.hasAttribute("tangent")) return;
  await MikkTSpace.ready;
  computeMikkTSpaceTangents(geometry, MikkTSpace);
  material.normalScale.y = Math.abs(material.normalScale.y) * Math.sign(material.normalScale.x);
}

/** A wall of bands behind the model, for glass to bend. */
function backdrop(camera, radius) {
  const pixels = new Uint8Array([32, 64, 96, 255, 160, 170, 180, 255, 60, 30, 60, 255]);
  const map = Object.assign(new THREE.DataTexture(pixels, 3, 1), { needsUpdate: true });
  const geometry = new THREE.PlaneGeometry(5 * radius, 5 * radius).translate(0, 0, -5 * radius);
  const wall = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ map }));
  wall.position.copy(camera.position);
  wall.quaternion.copy(camera.quaternion);
  return wall;
}

/** three.js does not read KHR_node_visibility itself. */
async function source(url) {
  const { scene, parser } = await loader.loadAsync(url);
  scene.traverse((object) => {
    const node = parser.json.nodes[parser.associations.get(object)?.nodes];
    if (node?.extensions?.KHR_node_visibility?.visible === false) object.visible = false;
  });
  for (const mesh of scene.getObjectsByProperty("isMesh", true)) await addTangents(mesh);
  return scene;
}

async function firstFrame(module) {
  const { loadShatter } = await import(module);
  const shatter = await loadShatter({ format: "glb" });
  shatter.setTimeAt(0, 0);
  return shatter;
}

window.draw = async ({ url, module, centre, radius }) => {
  const scene = new THREE.Scene();
  const key = new THREE.DirectionalLight(0xffffff, 2);
  const fill = new THREE.DirectionalLight(0xffe0c0, 1);
  key.position.set(-1, 2, 3);
  fill.position.set(3, 0.5, 1);
  scene.add(key, fill, new THREE.HemisphereLight(0xffffff, 0x404040, 1));
  if (url) scene.add(await source(url));
  if (module) scene.add(await firstFrame(module));

  const camera = new THREE.PerspectiveCamera(35, canvas.width / canvas.height, radius, 6 * radius);
  camera.position.set(1.3, 1.1, 2.4).multiplyScalar(radius).add(new THREE.Vector3(...centre));
  camera.lookAt(...centre);
  scene.add(backdrop(camera, radius));
  // What shows through glass is not ready the first time.
  renderer.render(scene, camera);
  renderer.render(scene, camera);
  return readCanvas();
};
