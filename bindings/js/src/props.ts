import { Handle } from "./handle.js";
import { wasm } from "./start.js";
import type { Box, Point, Points, Traits, Vec3 } from "./types.js";
import type { VoxelGrid } from "./voxels.js";

/** Triangles that any number of props can share. Ground is counter-clockwise from above. */
export class Mesh extends Handle {
  constructor(positions: Points, indices: ArrayLike<number>) {
    super("Mesh", () => wasm().Mesh.create(positions, indices));
  }
}

/**
 * Sixteen numbers by columns, as in three.js's `Matrix4.elements`; or a scale, a quaternion, a turn
 * about Y in degrees and a position, applied in that order.
 */
export type Transform =
  | ArrayLike<number>
  | { scale?: Point; rotation?: ArrayLike<number>; turn?: number; position?: Point };

/** A box, a mesh or a small voxel grid, placed in a world. */
export type Prop = ({ box: Box } | { mesh: Mesh } | { voxels: VoxelGrid }) &
  Traits & {
    name?: string;
    transform?: Transform;
    /** It moves with no bake. Rays and sight meet it, but paths do not. */
    kinematic?: boolean;
  };

/** A prop as a world holds it. */
export interface PlacedProp extends Required<Traits> {
  name: string | null;
  shape: "box" | "mesh" | "voxels";
  /** If it is a box, that box before the transform. */
  box: Box<Vec3> | null;
  /** The box round it as placed, unless it is empty. */
  bounds: Box<Vec3> | null;
  transform: Float64Array;
  triangles: number;
  kinematic: boolean;
}

/** Triangles to draw. */
export interface Surface {
  /** Three numbers a vertex, before the transform. */
  positions: Float32Array;
  indices: Uint32Array;
  /** Linear red, green, blue and alpha for each vertex, if it is made of voxels. */
  colors: Float32Array | null;
  /** Sixteen numbers, by columns. */
  transform: Float64Array;
}
