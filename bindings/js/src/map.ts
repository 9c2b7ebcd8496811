import { CellGrid } from "./cells.js";
import type { Plan } from "./edit.js";
import { adopt, Handle } from "./handle.js";
import type { HexOffset } from "./hex.js";
import type { MapCell, Rect, Stamp } from "./stamps.js";
import { wasm } from "./start.js";
import type { Body, Box, Bytes, Point, Traits, Vec3 } from "./types.js";
import type * as raw from "./wasm/underfoot.js";
import type { OpenOptions } from "./world.js";

/** What a cell of a map can hold. Heights are in levels. */
export interface Piece extends Traits {
  /** The key for drawing: its name unless given. */
  model?: string;
  /** How far it lifts the layers above: 1 unless given. At 0 it is a flat floor. */
  height?: number;
  /** How much of that height is open beneath it, as under a bridge. */
  clearance?: number;
  cost?: number;
  /** The squares that it covers, from its own cell on. */
  span?: readonly [across: number, deep: number];
  /** The hexes that it covers round its own. */
  radius?: number;
  /** Red, green, blue and alpha in sRGB, from 0 to 255. */
  color?: ArrayLike<number>;
  /** The size of its model, which is fitted to its cells. */
  modelSize?: Point;
  /** In degrees. */
  turn?: number;
  mirrored?: boolean;
  /** The game's own number, or a Tiled tile's. */
  number?: number;
}

export interface Tiling {
  /** The side of a square, or the distance between hexes: 1 unless given. */
  size?: number;
  hexes?: HexOffset;
  /** The height of a level: the size unless given. */
  level?: number;
  origin?: Point;
}

/** The units that a map's grid of cells is for. */
export interface Footing {
  body?: Body;
  /** The height of their eyes. */
  eye?: number;
  /** Leaves out the floors above this, to get the storey under a bridge. */
  upTo?: number;
}

/** One model over one or more cells. */
export interface Instance {
  /** Such as `pillars/3,2`. */
  name: string;
  layer: number;
  anchor: MapCell;
  piece: {
    name: string;
    model: string;
    height: number;
    cost: number;
    color: number[] | null;
    number: number;
  };
  rect: Rect;
  bounds: Box<Vec3>;
  transform: Float32Array;
}

/** A layer's name or index. */
export type LayerKey = string | number;

/**
 * Layers of square or hex cells, each standing on those below. It never changes: make a world of
 * it with `new World({ map })`, and edit that.
 */
export class AuthoredMap extends Handle {
  /** @internal */
  declare raw: raw.AuthoredMap;
  declare readonly width: number;
  declare readonly height: number;
  /** Their names, lowest first. */
  declare readonly layers: string[];
  declare readonly warnings: string[];

  /** Paints each layer's stamp over the whole grid, lowest first. */
  constructor(
    size: readonly [width: number, height: number],
    pieces: Record<string, Piece>,
    layers: readonly (readonly [name: string, stamp: Stamp])[],
    tiling?: Tiling,
  ) {
    super("AuthoredMap", () => wasm().AuthoredMap.create(size, pieces, layers, tiling));
    Object.assign(this, this.raw.summary());
  }

  /** Reads a Tiled map, or a KDL or XML document with its `surface`, and bakes nothing. */
  static open(bytes: Bytes, options?: OpenOptions): AuthoredMap {
    return adopt(AuthoredMap, wasm().AuthoredMap.open(bytes, options));
  }

  /** The instance that covers a cell in one layer. */
  owner(layer: LayerKey, cell: MapCell): Instance | null {
    return this.raw.owner(layer, cell);
  }

  /** The instances over a cell, lowest first. */
  column(cell: MapCell): Instance[] {
    return this.raw.column(cell);
  }

  /** The height of a cell's highest floor, in world units. */
  surface(cell: MapCell): number | null {
    return this.raw.surface(cell);
  }

  instances(layer: LayerKey, window?: Rect): Instance[] {
    return this.raw.instances(layer, window);
  }

  /** Where the tagged stamps are, in the order of painting. */
  landmarks(layer: LayerKey): { tag: string; rect: Rect }[] {
    return this.raw.landmarks(layer);
  }

  cellCenter(cell: MapCell): Plan {
    return this.raw.cell_center(cell);
  }

  cellAt(at: Plan): MapCell | null {
    return this.raw.cell_at(at);
  }

  /** The same cell in the map's `CellGrid`. */
  gridCell(cell: MapCell): Vec3 {
    return this.raw.grid_cell(cell);
  }

  /** The cells between two places in the world. */
  window(min: Plan, max: Plan): Rect {
    return this.raw.window(min, max);
  }

  /** One instanced draw for each model, with sixteen numbers an instance, by columns. */
  drawList(
    window?: Rect,
    layers?: readonly LayerKey[],
  ): { model: string; transforms: Float32Array }[] {
    return this.raw.draw_list(window, layers);
  }

  /** The map as a flat grid, where each cell is its highest floor that has headroom. */
  cellGrid(footing?: Footing): CellGrid {
    return adopt(CellGrid, this.raw.cell_grid(footing));
  }
}
