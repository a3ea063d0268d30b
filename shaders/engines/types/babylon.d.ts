import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_meshopt_compression.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { AbstractMesh, Material } from "@babylonjs/core";
import type { Scene } from "@babylonjs/core";
export type ShatterOptions = {
    folder?: string | URL;
    format?: "glb" | "meshopt" | "obj";
    unpack?: boolean;
};
export type Playback = {
    texture: Texture;
    format: "glb" | "obj";
    mirror: 1 | -1;
    constants?: string;
};
export declare class Shatter {
    #private;
    root: Mesh;
    meshes: AbstractMesh[];
    duration: number;
    clips: {
        name: string;
        start: number;
        duration: number;
        loop: boolean;
    }[];
    lodError: number;
    level: number | null;
    constructor(root: Mesh, playback: Playback);
    get time(): number;
    set time(seconds: number);
    setClip(name: string, seconds: number): void;
    createInstance(): Shatter;
    patch<M extends Material>(material: M): M;
}
export declare function loadShatter(scene: Scene, options?: ShatterOptions): Promise<Shatter>;
