import { Handle } from "./handle.js";
import { wasm } from "./start.js";
import type { Box, Filter, Point, Points, Vec3 } from "./types.js";
import { refuse } from "./values.js";
import type * as raw from "./wasm/underfoot.js";
import type { World } from "./world.js";

/** An array of boxes, or six numbers for each: the min corner, then the max. */
export type Boxes = ArrayLike<number> | readonly Box[];

export interface Cone {
  eye: Point;
  range: number;
  /** With neither this nor `halfAngle`, it reaches all round. */
  facing?: Point;
  /** In degrees. */
  halfAngle?: number;
}

export interface Watcher extends Cone {
  /** The layers that it looks for. */
  layers?: number;
  /** The id of its own box, which it does not see. */
  own?: number;
  /** How far up each box it looks, from 0 to 1. */
  aim?: number;
}

/** Boxes, nearest first. */
export interface Ranked {
  ids: Float64Array;
  distances: Float32Array;
}

/**
 * A small number for keeping data on a box or an agent in an array. Ids are never given out again,
 * but this number is.
 */
export function indexOf(id: number): number {
  if (!Number.isSafeInteger(id) || id < 0) refuse("id", "an id", id);
  // The low bits count how often the number has been given out.
  return Math.floor(id / 2 ** 26);
}

/**
 * Who is near, among boxes that move every tick. It has no bounds and nothing to tune. Answers are
 * exact, touching counts, and lists are in order of id. `layers` is a mask of 32 bits: 1 for a box
 * unless given, and all of them for a query.
 */
export class NearbyIndex extends Handle {
  /** @internal */
  declare raw: raw.NearbyIndex;

  constructor() {
    super("NearbyIndex", () => wasm().NearbyIndex.create());
  }

  get size(): number {
    return this.raw.size();
  }

  ids(): Float64Array {
    return this.raw.ids();
  }

  has(id: number): boolean {
    return this.raw.has(id);
  }

  bounds(id: number): Box<Vec3> {
    return this.raw.bounds(id);
  }

  /** Adds a box, and gives its id. */
  insert(bounds: Box, layers?: number): number {
    return this.raw.insert(bounds, layers);
  }

  update(id: number, bounds: Box): void {
    this.raw.update(id, bounds);
  }

  setLayers(id: number, layers: number): void {
    this.raw.set_layers(id, layers);
  }

  remove(id: number): void {
    this.raw.remove(id);
  }

  /** Adds all of the boxes or none, and gives their ids. */
  insertAll(boxes: Boxes, layers?: number | ArrayLike<number>): Float64Array {
    return this.raw.insert_all(boxes, layers);
  }

  /** Moves all of the boxes or none. */
  updateAll(ids: ArrayLike<number>, boxes: Boxes): void {
    this.raw.update_all(ids, boxes);
  }

  removeAll(ids: ArrayLike<number>): void {
    this.raw.remove_all(ids);
  }

  clear(): void {
    this.raw.clear();
  }

  /** The boxes that have a point within the radius. */
  within(at: Point, radius: number, layers?: number): Float64Array {
    return this.raw.within(at, radius, layers);
  }

  /**
   * `within` for many points. The answer for point `n` is `ids.subarray(starts[n], starts[n + 1])`.
   */
  withinAll(
    points: Points,
    radius: number,
    layers?: number,
  ): { ids: Float64Array; starts: Uint32Array } {
    return this.raw.within_all(points, radius, layers);
  }

  inBox(area: Box, layers?: number): Float64Array {
    return this.raw.in_box(area, layers);
  }

  inCone(cone: Cone, layers?: number): Float64Array {
    return this.raw.in_cone(cone, layers);
  }

  nearest(at: Point, count: number, within?: number, layers?: number): Ranked {
    return this.raw.nearest(at, count, within, layers);
  }

  alongRay(from: Point, direction: Point, max?: number, layers?: number): Ranked {
    return this.raw.along_ray(from, direction, max, layers);
  }

  /** The boxes that touch each other, two ids a pair. */
  pairs(layers?: number): Float64Array {
    return this.raw.pairs(layers);
  }

  /** For each watcher, the boxes that are in its cone and that the world does not hide. */
  perceive(world: World, watchers: readonly Watcher[], filter?: Filter): Float64Array[] {
    return this.raw.perceive(world, watchers, filter);
  }
}

export interface InterestChanges {
  entered: Float64Array;
  left: Float64Array;
}

/** Remembers what one observer knows of, and tells who entered and who left. */
export class Interest extends Handle {
  /** @internal */
  declare raw: raw.Interest;

  constructor() {
    super("Interest", () => wasm().Interest.create());
  }

  members(): Float64Array {
    return this.raw.members();
  }

  /** Makes these its members. */
  update(ids: ArrayLike<number>): InterestChanges {
    return this.raw.update(ids);
  }

  /** Boxes enter within one distance and leave beyond another, so that none flickers. */
  updateWithin(
    index: NearbyIndex,
    at: Point,
    enter: number,
    leave: number,
    layers?: number,
  ): InterestChanges {
    return this.raw.update_within(index, at, enter, leave, layers);
  }
}
