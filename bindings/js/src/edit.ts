import { CellGrid } from "./cells.js";
import { adopt, Handle } from "./handle.js";
import type { LayerKey } from "./map.js";
import type { MapCell } from "./stamps.js";
import type { Prop, Transform } from "./props.js";
import type { Box, Link, Vec3 } from "./types.js";
import { VoxelGrid } from "./voxels.js";
import type * as raw from "./wasm/underfoot.js";

/** What an edit did. `World.isValid` tells whether a path is affected. */
export interface Changes {
  /** The ids of the props that it added, in order. */
  added: number[];
  addedLinks: number[];
  /** The chunks of voxels to draw again. */
  chunks: Vec3[];
}

/** A place in plan. */
export type Plan = readonly [x: number, z: number];

/** The changes that `World.edit` is gathering. It works until that returns. */
export class Edit extends Handle {
  /** @internal */
  declare raw: raw.Edit;
  #voxels?: VoxelGrid;
  #cells?: CellGrid;

  /** @internal */
  constructor() {
    super("Edit");
  }

  /** The world's voxels, to change by any of their methods. */
  get voxels(): VoxelGrid {
    return (this.#voxels ??= adopt(VoxelGrid, this.raw.voxels()));
  }

  /** The world's grid of cells, to change by any of its methods. It must have one. */
  get cells(): CellGrid {
    return (this.#cells ??= adopt(CellGrid, this.raw.cells()));
  }

  /** Adds a prop. Once the edit is committed, this world never gives its id out again. */
  add(prop: Prop): number {
    return this.raw.add(prop);
  }

  remove(id: number): void {
    this.raw.remove(id);
  }

  /** Gives a prop a new transform in place of its old one. */
  place(id: number, transform: Transform): void {
    this.raw.place(id, transform);
  }

  /** Puts another prop under an id. */
  replace(id: number, prop: Prop): void {
    this.raw.replace(id, prop);
  }

  /** Adds a link, and gives its id. */
  addLink(link: Link): number {
    return this.raw.add_link(link);
  }

  removeLink(id: number): void {
    this.raw.remove_link(id);
  }

  setLinkEnabled(id: number, enabled: boolean): void {
    this.raw.set_link_enabled(id, enabled);
  }

  /** Names an area from 0 to 255, and sets its cost. Costs under 1 count as 1. */
  defineArea(area: number, name: string, cost: number): void {
    this.raw.define_area(area, name, cost);
  }

  /** Gives an area to the floors in a volume, and leaves those above and below alone. */
  paintArea(volume: Box, area: number): void {
    this.raw.paint_area(volume, area);
  }

  /** Multiplies the cost of the floors in a volume, in place of any cost painted before. */
  paintCost(volume: Box, cost: number): void {
    this.raw.paint_cost(volume, cost);
  }

  /** `paintArea` on every storey. */
  paintColumnArea(min: Plan, max: Plan, area: number): void {
    this.raw.paint_column_area(min, max, area);
  }

  /** `paintCost` on every storey. */
  paintColumnCost(min: Plan, max: Plan, cost: number): void {
    this.raw.paint_column_cost(min, max, cost);
  }

  /** Takes out of the world's map the instance that covers a cell. Those above it settle. */
  removeInstance(layer: LayerKey, cell: MapCell): void {
    this.raw.remove_instance(layer, cell);
  }

  /** Puts one of its pieces in the world's map. */
  placeInstance(layer: LayerKey, cell: MapCell, piece: string): void {
    this.raw.place_instance(layer, cell, piece);
  }

  /** Does nothing: the edit belongs to `World.edit`. */
  override free(): void {}
}
