import { CellGrid } from "./cells.js";
import { type Changes, Edit } from "./edit.js";
import { UnderfootError } from "./error.js";
import { adopt } from "./handle.js";
import { AuthoredMap, type Footing } from "./map.js";
import type { Mesh, PlacedProp, Prop, Surface } from "./props.js";
import { Space } from "./space.js";
import { wasm } from "./start.js";
import type { Body, Box, Bytes, Link, Vec3 } from "./types.js";
import { refuse } from "./values.js";
import { VoxelGrid } from "./voxels.js";

export interface BakeOptions {
  /** The width of a column: 1/12, or the block size for voxels alone. */
  cell?: number;
  /** Gaps between solids that are thinner than this are closed. */
  cellHeight?: number;
  /** The width of a tile, in cells. */
  tileCells?: number;
  /** A bake or an edit that would take more bytes is refused: 1.5 GiB unless given. */
  memoryLimit?: number;
  /** The bytes kept for bodies that were not prepared: 256 MiB unless given. */
  cacheBudget?: number;
}

export interface WorldOptions extends BakeOptions {
  props?: readonly Prop[];
  /** The world takes a copy. */
  voxels?: VoxelGrid;
  /** A flat grid of squares as the ground. The world takes a copy. */
  cells?: CellGrid;
  /** A navmesh that was baked elsewhere, as the ground. */
  navmesh?: Mesh;
  /** The world keeps its own version of the map in step with its edits. */
  map?: AuthoredMap;
  /** The units that `mapCells` is for. */
  footing?: Footing;
}

/** How to read a file. Its axes are turned to Y up first, then mirrored, then scaled. */
export interface OpenOptions extends BakeOptions {
  /** What messages call the file. */
  name?: string;
  /** The files that it refers to, by their names: a glTF's buffers, say. */
  files?: Record<string, Bytes> | Map<string, Bytes>;
  /** The JSON that says what the words of a map document stand for. */
  surface?: Bytes;
  scale?: number;
  up?: "y" | "z";
  mirror?: "x" | "z";
  /** The size of a voxel. */
  blockSize?: number;
  /** Reads a PNG as a heightmap from the one height to the other, and not as a mask. */
  heights?: readonly [low: number, high: number];
  /** A pixel of a mask blocks if its red, green and blue are all below this: 128 unless given. */
  threshold?: number;
  flipX?: boolean;
  flipZ?: boolean;
  /** Transparent materials stop sight too. */
  opaque?: boolean;
  /** The ground of an imported grid stops sight. */
  terrainHides?: boolean;
  /** The edges of an imported navmesh do not stop sight. */
  seePastEdges?: boolean;
  /** The names of nodes, groups and blocks to leave out. */
  skip?: readonly string[];
}

export type PlacedLink = Required<Omit<Link, "cost">> & {
  id: number;
  from: Vec3;
  to: Vec3;
  cost: number | null;
};

/** A level that can be asked and edited. One bake serves bodies of every size. */
export class World extends Space {
  #voxels?: VoxelGrid;
  #cells?: CellGrid;

  /** Bakes a level. With nothing given, it is an empty world of voxels of size 1. */
  constructor(options?: WorldOptions) {
    super("World", () => wasm().World.create(options));
  }

  /** Reads a file, whose format is known by its content, and bakes it unless it is a saved world. */
  static open(bytes: Bytes, options?: OpenOptions): World {
    try {
      return adopt(World, wasm().World.open(bytes, options));
    } catch (error) {
      const isUnread = error instanceof UnderfootError && error.kind === "unsupported";
      if (isUnread && typeof bytes === "string" && /^.*\.\w{2,6}$/.test(bytes))
        refuse("bytes", "a file's contents and not its path", bytes);
      throw error;
    }
  }

  /** What the reader left out or changed. */
  get warnings(): string[] {
    return this.raw.warnings();
  }

  /** Grows by one at each edit. */
  get version(): number {
    return this.raw.version();
  }

  /** The width of a column of the bake. */
  get cell(): number {
    return this.raw.cell();
  }

  /** The box round all that is in it, unless it is empty. */
  get bounds(): Box<Vec3> | null {
    return this.raw.bounds();
  }

  /**
   * The defaults of a body here: radius 0.3, height 1.8, step 0.5 and slope 45. On voxels the step
   * is at least one block, and on imported ground the body is a point.
   */
  get defaultBody(): Required<Body> {
    return this.raw.default_body();
  }

  /** Its voxels as they are now, to read. They are changed through `edit`. */
  get voxels(): VoxelGrid {
    if (!this.#voxels || this.#voxels.freed) this.#voxels = adopt(VoxelGrid, this.raw.voxels());
    return this.#voxels;
  }

  /** Its grid of cells as it is now, if it has one, to read. It is changed through `edit`. */
  get cells(): CellGrid | null {
    if (!this.#cells || this.#cells.freed) {
      const grid = this.raw.cells();
      this.#cells = grid && adopt(CellGrid, grid);
    }
    return this.#cells ?? null;
  }

  /**
   * Applies all that `change` does, or nothing if it throws. Only what it touched is baked again.
   * Until it returns, the world answers as it did before.
   */
  edit(change: (edit: Edit) => unknown): Changes {
    if (typeof change !== "function") refuse("change", "a function", change);
    const draft = this.raw.begin_edit();
    try {
      if (change(adopt(Edit, draft)) instanceof Promise) {
        throw new UnderfootError("invalid_input", "change must not be async");
      }
      return this.raw.commit(draft);
    } finally {
      draft.abandon();
    }
  }

  /**
   * A world that starts as this one and costs only what comes to differ: a snapshot, an undo step
   * or a change to try out.
   */
  fork(): World {
    return adopt(World, this.raw.fork());
  }

  /** Becomes what a fork of it is. It counts as an edit, so crowds follow. */
  restore(fork: World): void {
    this.raw.restore(fork);
  }

  /** Its map as it is now, if it was made from one. That does not change with later edits. */
  map(): AuthoredMap | null {
    const map = this.raw.map();
    return map ? adopt(AuthoredMap, map) : null;
  }

  /** Its map as a flat grid of cells, as it is now. It takes constant time. */
  mapCells(): CellGrid | null {
    const grid = this.raw.map_cells();
    return grid ? adopt(CellGrid, grid) : null;
  }

  /**
   * Derives a body's regions everywhere and keeps them through edits, so that no frame pays for
   * that and `unreachable` is a look-up.
   */
  prepare(body?: Body): void {
    this.raw.prepare(body);
  }

  unprepare(body?: Body): void {
    this.raw.unprepare(body);
  }

  /** The saved world, which `open` and the `underfoot` command read, or else its mesh. */
  toBytes(format?: "ufw" | "glb" | "obj"): Uint8Array<ArrayBuffer> {
    return this.raw.to_bytes(format);
  }

  propIds(): number[] {
    return this.raw.prop_ids();
  }

  /** The id of the first prop with a name. */
  propNamed(name: string): number | null {
    return this.raw.prop_named(name);
  }

  prop(id: number): PlacedProp {
    return this.raw.prop(id);
  }

  /** A prop's triangles. */
  propSurface(id: number): Surface {
    return this.raw.prop_surface(id);
  }

  /** The triangles of its imported ground: grids, navmeshes and sectors. */
  groundSurfaces(): Surface[] {
    return this.raw.ground_surfaces();
  }

  links(): PlacedLink[] {
    return this.raw.links();
  }

  /** The areas that have been defined. */
  areas(): { area: number; name: string; cost: number }[] {
    return this.raw.areas();
  }

  override free(): void {
    this.#voxels?.free();
    this.#cells?.free();
    super.free();
  }
}
