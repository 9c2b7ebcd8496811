import { CellField, type CellPath, CellRange, type CellWalk } from "./cell-search.js";
import { adopt, Handle } from "./handle.js";
import { FlowField, Path, PathSearch } from "./path.js";
import type {
  Body,
  Cell,
  Cells,
  Filter,
  Goal,
  Hit,
  Island,
  Point,
  Refusal,
  Status,
  Vec3,
  Walk,
} from "./types.js";
import type * as raw from "./wasm/underfoot.js";

/** Everywhere that one body can stand. */
export interface Survey {
  /** Largest first. */
  islands: Island[];
  /** Nine numbers a triangle. */
  positions: Float32Array;
  /** For each triangle, an index into `islands`. */
  triangleIslands: Uint32Array;
  /** The islands' outlines, at six numbers a line. */
  borders: Float32Array;
  /** For each line, an index into `islands`. */
  borderIslands: Uint32Array;
}

/**
 * What a world can be asked. Calls that move a body first settle their points: by up to its radius
 * plus 0.25 sideways, a step up and its height down, never through a wall.
 */
export abstract class Space extends Handle {
  /** @internal */
  declare raw: raw.World;

  /** Whether the body can stand at a point, give or take an eighth of its height. */
  walkable(at: Point, walk?: Walk): boolean {
    return this.raw.walkable(at, walk);
  }

  /** Why it cannot stand there, or null if it can. */
  whyNot(at: Point, walk?: Walk): Refusal | null {
    return this.raw.why_not(at, walk);
  }

  /** What is underfoot. */
  groundBelow(at: Point, filter?: Filter): Hit | null {
    return this.raw.ground_below(at, filter);
  }

  /** The floor over or under a point that is nearest in height. */
  nearestFloor(at: Point, filter?: Filter): Hit | null {
    return this.raw.nearest_floor(at, filter);
  }

  /** The nearest place to stand, which may be through a wall. */
  nearestStandable(at: Point, within: number, walk?: Walk): Vec3 | null {
    return this.raw.nearest_standable(at, within, walk);
  }

  /** Where a path would start from this point. */
  settle(at: Point, walk?: Walk): Vec3 | null {
    return this.raw.settle(at, walk);
  }

  /** Somewhere within the radius that can be reached. The same seed gives the same point. */
  randomPoint(at: Point, radius: number, seed: number, walk?: Walk): Vec3 | null {
    return this.raw.random_point(at, radius, seed, walk);
  }

  straightWalk(from: Point, to: Point, walk?: Walk): Status {
    return this.raw.straight_walk(from, to, walk);
  }

  /** Where a move ends, sliding along walls. */
  moveAlongGround(from: Point, to: Point, walk?: Walk): { status: Status; position: Vec3 | null } {
    return this.raw.move_along_ground(from, to, walk);
  }

  reachable(from: Point, to: Point, walk?: Walk): Status {
    return this.raw.reachable(from, to, walk);
  }

  /** Where the ground of the one point comes closest to that of the other, if there is no way. */
  closestGap(
    from: Point,
    to: Point,
    walk?: Walk,
  ): { near: Vec3; far: Vec3; distance: number } | null {
    return this.raw.closest_gap(from, to, walk);
  }

  /** The way there, or why there is none. */
  path(from: Point, to: Goal, walk?: Walk): Path {
    return adopt(Path, this.raw.path(from, to, walk));
  }

  /** The same search, to spread over frames. */
  beginPath(from: Point, to: Goal, walk?: Walk): PathSearch {
    return adopt(PathSearch, this.raw.begin_path(from, to, walk));
  }

  /** The path with the points that keep each segment within a step of the ground. */
  followGround(path: Path): Path {
    return adopt(Path, this.raw.follow_ground(path));
  }

  /** Whether a path still holds after the edits since it was found. */
  isValid(path: Path): boolean {
    return this.raw.is_valid(path);
  }

  /** The way to a goal from all points whose route costs at most the radius. */
  flowField(goal: Goal, radius: number, walk?: Walk): FlowField {
    return adopt(FlowField, this.raw.flow_field(goal, radius, walk));
  }

  /** Whether nothing that stops sight lies between two exact points. */
  lineOfSight(from: Point, to: Point, filter?: Filter): boolean {
    return this.raw.line_of_sight(from, to, filter);
  }

  /** For each six numbers, which are two points, 1 if they see each other and 0 if not. */
  linesOfSight(ends: ArrayLike<number>, filter?: Filter): Uint8Array {
    return this.raw.lines_of_sight(ends, filter);
  }

  /** The first thing along a ray. The direction may have any length. */
  raycast(from: Point, direction: Point, max?: number, filter?: Filter): Hit | null {
    return this.raw.raycast(from, direction, max, filter);
  }

  /** For each six numbers, an origin and a direction, how far the first hit is, or Infinity. */
  rayDistances(rays: ArrayLike<number>, max?: number, filter?: Filter): Float32Array {
    return this.raw.ray_distances(rays, max, filter);
  }

  /** The body's islands, largest first. */
  islands(body?: Body): Island[] {
    return this.raw.islands(body);
  }

  /**
   * Its islands, with triangles to draw that follow the ground to about `tolerance`, which is 0.1
   * unless given.
   */
  survey(body?: Body, tolerance?: number): Survey {
    return this.raw.survey(body, tolerance);
  }

  /** The cheapest path over the world's cells, across its floors. */
  cellPath(from: Cell, to: Cell, moves: CellWalk): CellPath {
    return this.raw.cell_path(from, to, moves);
  }

  cellPathToNearest(from: Cell, goals: Cells, moves: CellWalk): CellPath {
    return this.raw.cell_path_to_nearest(from, goals, moves);
  }

  cellReachable(from: Cell, to: Cell, moves: CellWalk): Status {
    return this.raw.cell_reachable(from, to, moves);
  }

  /** The cells that a unit can stop on. */
  cellRange(from: Cell, maxCost: number, moves: CellWalk): CellRange {
    return adopt(CellRange, this.raw.cell_range(from, maxCost, moves));
  }

  /** For each cell, the way to the nearest source. */
  cellField(sources: Cells, maxCost: number, moves: CellWalk): CellField {
    return adopt(CellField, this.raw.cell_field(sources, maxCost, moves));
  }

  /** The cell that a unit at this point stands in. */
  cellUnder(at: Point, moves: CellWalk): Vec3 | null {
    return this.raw.cell_under(at, moves);
  }

  /** The ground in the middle of a cell. */
  cellPoint(cell: Cell, moves: CellWalk): Vec3 | null {
    return this.raw.cell_point(cell, moves);
  }
}
