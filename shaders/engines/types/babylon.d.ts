import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { AbstractMesh, Material, Scene } from "@babylonjs/core";
export type ShatterOptions = {
    folder?: string | URL;
    format?: "glb" | "obj";
};
export type Playback = {
    texture: Texture;
    format: "glb" | "obj";
    mirror: 1 | -1;
};
export declare class Shatter {
    #private;
    root: Mesh;
    meshes: AbstractMesh[];
    duration: number;
    constructor(root: Mesh, playback: Playback);
    get time(): number;
    set time(seconds: number);
    createInstance(): Shatter;
    patch<M extends Material>(material: M): M;
}
export declare function loadShatter(scene: Scene, options?: ShatterOptions): Promise<Shatter>;
