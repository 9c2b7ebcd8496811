import { adopt, Handle } from "./handle.js";
import type { Prop } from "./props.js";
import { wasm } from "./start.js";
import type { Box, Cell, Cells, Point, Traits, Vec3 } from "./types.js";
import type * as raw from "./wasm/underfoot.js";

/** A block by its name or its index in the palette. Null and 0 are empty. */
export type Block = string | number | null;

/** Which cells a prop fills: those that it touches, those and its inside, or by their centres. */
export type Fill = "surface" | "solid" | "centers";

export interface GridOptions {
  /** The cells run from 0 up to this. Without it, the grid has no edge. */
  size?: Cell;
  /** Promises that all of it fits one flat buffer, of at most 2^24 cells. */
  dense?: boolean;
  blockSize?: number;
  origin?: Point;
  /** The side of the chunks that are drawn: 8, 16, 32 or 64. */
  chunkSize?: number;
  ambientOcclusion?: boolean;
}

export interface BlockOptions extends Traits {
  /** Linear red, green, blue and, if wanted, alpha, from 0 to 1. */
  color?: ArrayLike<number>;
  /** Blocks of one material share a submesh. */
  material?: string;
  /** Under 1, it is a slab that fills its cell from the bottom. */
  height?: number;
  transparent?: boolean;
  climbable?: boolean;
  liquid?: boolean;
}

export interface BlockType extends Required<Omit<BlockOptions, "material">> {
  index: number;
  name: string;
  color: [red: number, green: number, blue: number, alpha: number];
  material: string | null;
}

export interface MeshOptions {
  /** Whether equal faces are merged, as they are unless this is false. */
  greedy?: boolean;
  /** Leaves out the cells above this layer, and caps the cut. */
  cutAbove?: number;
}

/** Buffers that are ready for WebGL or WebGPU. Each quad has four vertices. */
export interface VoxelMesh {
  positions: Float32Array;
  normals: Float32Array;
  /** Four numbers a vertex. */
  colors: Float32Array;
  uvs: Float32Array;
  /** From 0 (open) to 1 (a corner) for each vertex, if the grid has ambient occlusion. */
  occlusion: Float32Array;
  indices: Uint32Array;
  /** The block of each quad. */
  blocks: Uint16Array;
  /** Runs of `indices`, with the opaque ones first. */
  submeshes: { material: string | null; transparent: boolean; start: number; count: number }[];
}

export interface VoxelHit {
  cell: Vec3;
  block: number;
  point: Vec3;
  normal: Vec3;
  distance: number;
  /** The cell that the ray came from, where a block would be built. */
  before: Vec3 | null;
}

/** Blocks in a lattice of cubes. Boxes of cells include both corners. */
export class VoxelGrid extends Handle {
  /** @internal */
  declare raw: raw.VoxelGrid;

  constructor(options?: GridOptions) {
    super("VoxelGrid", () => wasm().VoxelGrid.create(options));
  }

  get blockSize(): number {
    return this.raw.info().blockSize;
  }

  get origin(): Vec3 {
    return this.raw.info().origin;
  }

  get chunkSize(): number {
    return this.raw.info().chunkSize;
  }

  /** Null if it has no edge. */
  get size(): Vec3 | null {
    return this.raw.info().size;
  }

  get ambientOcclusion(): boolean {
    return this.raw.info().ambientOcclusion;
  }

  set ambientOcclusion(on: boolean) {
    this.raw.set_ambient_occlusion(on);
  }

  /** How many cells are not empty. */
  get solidCount(): number {
    return this.raw.solid_count();
  }

  /** The box round its blocks, in world units. */
  get bounds(): Box<Vec3> | null {
    return this.raw.bounds();
  }

  /** A grid of its own with the same contents, in constant time. */
  clone(): VoxelGrid {
    return adopt(VoxelGrid, this.raw.copy());
  }

  /** Adds a kind of block, or replaces the one of that name, and gives its index. */
  addBlock(name: string, options?: BlockOptions): number {
    return this.raw.add_block(name, options);
  }

  palette(): BlockType[] {
    return this.raw.palette();
  }

  /** The index of the block in a cell, which is 0 if it is empty or out of bounds. */
  get(cell: Cell): number {
    return this.raw.get(cell);
  }

  nameAt(cell: Cell): string | null {
    return this.raw.name_at(cell);
  }

  cellAt(point: Point): Vec3 | null {
    return this.raw.cell_at(point);
  }

  cellCenter(cell: Cell): Vec3 {
    return this.raw.cell_center(cell);
  }

  countByName(min: Cell, max: Cell): Map<string, number> {
    return this.raw.count_by_name(min, max);
  }

  set(cell: Cell, block: Block): void {
    this.raw.set(cell, block);
  }

  /** Sets all of the cells, or none. */
  setMany(cells: Cells, block: Block): void {
    this.raw.set_many(cells, block);
  }

  fillBox(min: Cell, max: Cell, block: Block): void {
    this.raw.fill_box(min, max, block);
  }

  fillLine(from: Cell, to: Cell, block: Block): void {
    this.raw.fill_line(from, to, block);
  }

  /** Fills the cells whose centres are inside, in world units. */
  fillSphere(center: Point, radius: number, block: Block): void {
    this.raw.fill_sphere(center, radius, block);
  }

  /** Fills the cells whose centres are inside, in world units. */
  fillCylinder(from: Point, to: Point, radius: number, block: Block): void {
    this.raw.fill_cylinder(from, to, radius, block);
  }

  /** Turns a prop into voxels. */
  fillProp(prop: Prop, fill: Fill, block: Block): void {
    this.raw.fill_prop(prop, fill, block);
  }

  /**
   * Fills each column of a box up to its height, which is the first cell to be left alone. X
   * changes fastest in `heights`. Layers go from the top down, and one with no depth reaches the
   * bottom.
   */
  fillFromHeights(
    min: Cell,
    max: Cell,
    heights: ArrayLike<number>,
    layers: readonly { block: Block; depth?: number }[],
  ): void {
    this.raw.fill_from_heights(min, max, heights, layers);
  }

  clear(): void {
    this.raw.clear();
  }

  /** The indices of the blocks in a box, with X changing fastest and Z slowest. */
  readRegion(min: Cell, max: Cell): Uint16Array {
    return this.raw.read_region(min, max);
  }

  /** The reverse of `readRegion`. */
  writeRegion(min: Cell, max: Cell, blocks: ArrayLike<number>): void {
    this.raw.write_region(min, max, blocks);
  }

  copyRegion(min: Cell, max: Cell): VoxelGrid {
    return adopt(VoxelGrid, this.raw.copy_region(min, max));
  }

  /** Copies in another grid, matching blocks by name. */
  paste(
    at: Cell,
    source: VoxelGrid,
    options?: { emptyCells?: boolean; keepExisting?: boolean },
  ): void {
    this.raw.paste(at, source, options);
  }

  translate(by: Cell): void {
    this.raw.translate(by);
  }

  mirror(axis: "x" | "y" | "z"): void {
    this.raw.mirror(axis);
  }

  rotate(axis: "x" | "y" | "z", quarterTurns: number): void {
    this.raw.rotate(axis, quarterTurns);
  }

  /** The first block of any kind along a ray. */
  raycast(from: Point, direction: Point, max?: number): VoxelHit | null {
    return this.raw.raycast(from, direction, max);
  }

  /** Moves a box until it meets a block that stops bodies. */
  sweepBox(
    moving: Box,
    motion: Point,
  ): { fraction: number; cell: Vec3; block: number; normal: Vec3 } | null {
    return this.raw.sweep_box(moving, motion);
  }

  /** The chunks that hold a block. */
  chunks(): Vec3[] {
    return this.raw.chunks();
  }

  /** The chunks whose mesh has changed since this was last asked. */
  takeDirty(): Vec3[] {
    return this.raw.take_dirty();
  }

  mesh(options?: MeshOptions): VoxelMesh {
    return this.raw.mesh(options);
  }

  /** The mesh of one chunk, in world units, which is right at its seams. */
  chunkMesh(chunk: Cell, options?: MeshOptions): VoxelMesh {
    return this.raw.chunk_mesh(chunk, options);
  }
}
