export declare function levelWithin(lods: {
    deviation: number;
}[], allowed: number): number;
export declare function distanceToBox({ min, max }: {
    min: number[];
    max: number[];
}, point: number[]): number;
export declare function loadUnpacked(url: string): Promise<{
    texels: Float32Array<ArrayBuffer>;
    width: number;
    height: number;
    constants: string;
} | null>;
export declare function clipTime(clips: {
    name: string;
    start: number;
    duration: number;
    loop: boolean;
    after: number;
}[], name: string, seconds: number): number;
