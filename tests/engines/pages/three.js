import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { canvas, fieldOfView, readCanvas, sunFrom } from "./canvas.js";

const renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
renderer.shadowMap.enabled = true;
renderer.shadowMap.type = THREE.BasicShadowMap;

async function played({ module, format, copies, dust, unpack, level = null }) {
  const { loadShatter } = await import(module);
  const shatter = await loadShatter({ format, unpack, instances: copies.length });
  shatter.level = level;
  for (const [i, { offset, seconds, clip }] of copies.entries()) {
    shatter.setMatrixAt(i, new THREE.Matrix4().makeTranslation(...offset));
    if (clip) shatter.setClipAt(i, clip, seconds);
    else shatter.setTimeAt(i, seconds);
  }
  if (shatter.dust) shatter.dust.visible = dust === true;
  return shatter;
}

async function skinned({ url, seconds }) {
  const { scene, animations } = await new GLTFLoader().loadAsync(url);
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  mixer.setTime(seconds);
  scene.traverse((object) => (object.castShadow = object.receiveShadow = true));
  return scene;
}

async function posed({ positions, normals, uvs, color, roughness, map }) {
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new THREE.Float32BufferAttribute(normals, 3))
    .setAttribute("uv", new THREE.Float32BufferAttribute(uvs, 2));
  const material = new THREE.MeshStandardMaterial({ color: new THREE.Color(...color), roughness });
  if (map) {
    material.map = await new THREE.TextureLoader().loadAsync(map);
    material.map.colorSpace = THREE.SRGBColorSpace;
    material.map.wrapS = material.map.wrapT = THREE.RepeatWrapping;
  }
  const mesh = new THREE.Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** The triangles of the adapter's visible meshes, and whether its texture is of floats. */
function drawn(scene) {
  const meshes = scene.getObjectsByProperty("isInstancedMesh", true).filter((m) => m.visible);
  const corners = ({ geometry }) => (geometry.index ?? geometry.attributes.position).count;
  const uniforms = meshes[0] && renderer.properties.get([meshes[0].material].flat()[0]).uniforms;
  return {
    triangles: meshes.reduce((sum, mesh) => sum + (mesh.count * corners(mesh)) / 3, 0),
    unpacked: uniforms?.shatterTexture.value.type === THREE.FloatType,
  };
}

window.draw = async ({ bake, skin, parts = [], view, shadows = true, lamp = false }) => {
  const scene = new THREE.Scene();
  const light = lamp
    ? new THREE.PointLight(0xffffff, 250)
    : new THREE.DirectionalLight(0xffffff, 2);
  light.position.set(...sunFrom);
  light.castShadow = true;
  light.shadow.intensity = shadows ? 1 : 0;
  light.shadow.bias = -0.0002;
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(60, 60).rotateX(-Math.PI / 2).translate(0, -0.02, 0),
    new THREE.MeshStandardMaterial({ color: 0xaaaaaa }),
  );
  ground.receiveShadow = true;
  scene.add(light, new THREE.AmbientLight(0xffffff, 0.8), ground);
  for (const part of parts) scene.add(await posed(part));
  if (bake) scene.add(await played(bake));
  if (skin) scene.add(await skinned(skin));

  const degrees = THREE.MathUtils.radToDeg(fieldOfView);
  const camera = new THREE.PerspectiveCamera(degrees, canvas.width / canvas.height, 0.1, 100);
  camera.position.set(...view.from);
  camera.lookAt(...view.to);
  renderer.render(scene, camera);
  return { ...readCanvas(), ...drawn(scene) };
};
