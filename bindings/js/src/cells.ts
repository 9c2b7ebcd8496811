import { CellField, type CellPath, CellRange, CellSearch, type Moves } from "./cell-search.js";
import type { Plan } from "./edit.js";
import { adopt, Handle } from "./handle.js";
import type { HexOffset, HexStyle } from "./hex.js";
import type { Prop } from "./props.js";
import { wasm } from "./start.js";
import type { Cell, Cells, Point, Status, Vec3 } from "./types.js";
import type { Fill, VoxelGrid } from "./voxels.js";
import type * as raw from "./wasm/underfoot.js";

/** A picture to stretch over a grid. Row 0 lies at the lowest Z. */
export interface Mask {
  width: number;
  height: number;
  /** Red, green, blue and alpha, as in a canvas's `ImageData`. */
  data: Uint8Array | Uint8ClampedArray;
  /** A pixel blocks if its red, green and blue are all below this: 128 unless given. */
  threshold?: number;
  flipX?: boolean;
  flipZ?: boolean;
}

/** Squares, hexes or boxes, with optimal paths. It needs no world, and can be edited at any time. */
export class CellGrid extends Handle {
  /** @internal */
  declare raw: raw.CellGrid;

  /** Open squares. A flat grid is `[columns, 1, rows]`. */
  constructor(size: Cell) {
    super("CellGrid", () => wasm().CellGrid.create(size));
  }

  /** Open cells from one corner to another, both included: squares, or hexes of a style. */
  static between(min: Cell, max: Cell, hexes?: HexStyle): CellGrid {
    return adopt(CellGrid, wasm().CellGrid.between(min, max, hexes));
  }

  /** The hexes within a radius of (0, 0). */
  static hexagon(radius: number, style: HexStyle = "pointy"): CellGrid {
    return adopt(CellGrid, wasm().CellGrid.hexagon(radius, style));
  }

  static hexRectangle(columns: number, rows: number, offset: HexOffset): CellGrid {
    return adopt(CellGrid, wasm().CellGrid.hex_rectangle(columns, rows, offset));
  }

  /** A box of voxels: blocked where they stop bodies, and opaque where they stop sight. */
  static fromVoxels(voxels: VoxelGrid, min: Cell, max: Cell): CellGrid {
    return adopt(CellGrid, wasm().CellGrid.from_voxels(voxels, min, max));
  }

  /** The box round a prop cut into cells, which are blocked where the prop is. */
  static fromProp(prop: Prop, size: Cell, fill: Fill = "surface"): CellGrid {
    return adopt(CellGrid, wasm().CellGrid.from_prop(prop, size, fill));
  }

  get min(): Vec3 {
    return this.raw.info().min;
  }

  get max(): Vec3 {
    return this.raw.info().max;
  }

  get size(): Vec3 {
    return this.raw.info().size;
  }

  get origin(): Vec3 {
    return this.raw.info().origin;
  }

  get cellSize(): Vec3 {
    return this.raw.info().cellSize;
  }

  /** Null for squares. */
  get hexes(): HexStyle | null {
    return this.raw.info().hexes;
  }

  /** A grid of its own with the same contents, in constant time. */
  clone(): CellGrid {
    return adopt(CellGrid, this.raw.copy());
  }

  /** A copy that lies elsewhere in the world. */
  placed(origin: Point, cellSize: Point): CellGrid {
    return adopt(CellGrid, this.raw.placed(origin, cellSize));
  }

  cellAt(point: Point): Vec3 | null {
    return this.raw.cell_at(point);
  }

  cellCenter(cell: Cell): Vec3 {
    return this.raw.cell_center(cell);
  }

  /** False outside the grid. */
  isWalkable(cell: Cell): boolean {
    return this.raw.is_walkable(cell);
  }

  isOpaque(cell: Cell): boolean {
    return this.raw.is_opaque(cell);
  }

  cost(x: number, z: number): number {
    return this.raw.cost(x, z);
  }

  /** Whether no wall or closed exit lies that way. */
  canLeave(cell: Cell, neighbor: Cell): boolean {
    return this.raw.can_leave(cell, neighbor);
  }

  nearestWalkable(cell: Cell, radius: number): Vec3 | null {
    return this.raw.nearest_walkable(cell, radius);
  }

  setBlocked(cell: Cell, blocked: boolean): void {
    this.raw.set_blocked(cell, blocked);
  }

  /** Makes a pit or smoke. Blocking or opening the cell undoes it. */
  setOpaque(cell: Cell, opaque: boolean): void {
    this.raw.set_opaque(cell, opaque);
  }

  fillBox(min: Cell, max: Cell, blocked: boolean): void {
    this.raw.fill_box(min, max, blocked);
  }

  /** Opens the cells of a box that are 0 and blocks the rest, with X changing fastest and Z slowest. */
  writeRegion(min: Cell, max: Cell, blocked: ArrayLike<number>): void {
    this.raw.write_region(min, max, blocked);
  }

  /** Sets the cost of a column. Costs under 1 count as 1. */
  setCost(x: number, z: number, cost: number): void {
    this.raw.set_cost(x, z, cost);
  }

  fillCost(min: Plan, max: Plan, cost: number): void {
    this.raw.fill_cost(min, max, cost);
  }

  /** Puts up or takes down a thin wall. */
  setWall(cell: Cell, neighbor: Cell, wall: boolean): void {
    this.raw.set_wall(cell, neighbor, wall);
  }

  /** Closes or opens the way from one cell to the other, and not the way back. */
  setExit(cell: Cell, neighbor: Cell, open: boolean): void {
    this.raw.set_exit(cell, neighbor, open);
  }

  /** Blocks and opens whole columns. */
  fillFromMask(image: Mask): void {
    this.raw.fill_from_mask(image);
  }

  /** Gives a cost to the columns under open pixels. */
  costFromMask(image: Mask, cost: number): void {
    this.raw.cost_from_mask(image, cost);
  }

  /** The cheapest path. */
  path(from: Cell, to: Cell, moves: Moves): CellPath {
    return this.raw.path(from, to, moves);
  }

  pathToNearest(from: Cell, goals: Cells, moves: Moves): CellPath {
    return this.raw.path_to_nearest(from, goals, moves);
  }

  /** The same search, to spread over frames. */
  beginPath(from: Cell, goals: Cells, moves: Moves): CellSearch {
    return adopt(CellSearch, this.raw.begin_path(from, goals, moves));
  }

  /** The status alone, as a look-up. */
  reachable(from: Cell, to: Cell, moves: Moves): Status {
    return this.raw.reachable(from, to, moves);
  }

  range(from: Cell, maxCost: number, moves: Moves): CellRange {
    return adopt(CellRange, this.raw.range(from, maxCost, moves));
  }

  field(sources: Cells, maxCost: number, moves: Moves): CellField {
    return adopt(CellField, this.raw.field(sources, maxCost, moves));
  }

  /** From centre to centre, and the same both ways. */
  lineOfSight(from: Cell, to: Cell): boolean {
    return this.raw.line_of_sight(from, to);
  }

  /** The cells in sight, three numbers each. */
  fieldOfView(viewer: Cell, radius: number): Int32Array {
    return this.raw.field_of_view(viewer, radius);
  }
}
