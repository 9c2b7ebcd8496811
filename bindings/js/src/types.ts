import type { Instance } from "./map.js";

/** Three numbers, as answers give them. */
export type Vec3 = [x: number, y: number, z: number];

/** A point or a direction in world units, with Y up: `[x, y, z]`, or anything with `x`, `y` and `z`. */
export type Point = ArrayLike<number> | { x: number; y: number; z: number };

/** Three whole numbers. Hex (q, r) is the cell `[q, 0, r]`. */
export type Cell = Point;

/** An array of points, or their numbers in a row, as in a `Float32Array`. */
export type Points = ArrayLike<number> | readonly Point[];

/** An array of cells, or their numbers in a row, as in an `Int32Array`. */
export type Cells = Points;

/** A box along the axes. It includes its faces. */
export interface Box<Corner = Point> {
  min: Corner;
  max: Corner;
}

/** The contents of a file. */
export type Bytes = ArrayBuffer | ArrayBufferView | string;

/** How a question about moving came out. Only `complete` is success, and none is an error. */
export type Status =
  | "complete"
  | "partial"
  | "unreachable"
  | "blocked"
  | "bad_start"
  | "bad_goal"
  | "budget_spent"
  | "not_loaded";

/** An upright cylinder, placed by the centre of its feet. The defaults are `World.defaultBody`. */
export interface Body {
  radius?: number;
  height?: number;
  /** The highest ledge that it walks up or down. */
  step?: number;
  /** The steepest ground that it stands on, in degrees. */
  slope?: number;
  /** The furthest that it drops off a ledge. */
  drop?: number;
  /** The widest gap that it jumps. */
  jump?: number;
  /** Whether it goes up and down climbable blocks. */
  climb?: boolean;
  /** The bits that links may ask for. */
  flags?: number;
}

/** A body, and how it searches. */
export interface Walk extends Body {
  /** With no way to the goal, go as near as possible. */
  partial?: boolean;
  /** `fast` is within 1% of the shortest on average, and `near_exact` always within 5%. */
  search?: "fast" | "near_exact" | "exact";
  /** The most steps of the search. */
  budget?: number;
  /** Other costs for some areas, by their numbers. */
  costs?: Record<number, number>;
  /** Areas to keep out of. */
  forbid?: ArrayLike<number>;
  /** How far a point may be moved to find a place to stand. */
  settle?: { sideways: number; up: number; down: number };
}

/** A point, anywhere within a distance of one, or whichever of several is cheapest. */
export type Goal = Point | { within: number; of: Point } | { nearestOf: Points };

/** What a block or a prop stops, and what it counts as. */
export interface Traits {
  stopsBodies?: boolean;
  stopsSight?: boolean;
  /** A mask of 32 bits; 1 unless given. */
  layers?: number;
  /** The kind of ground that its top is, from 0 to 255. */
  area?: number;
}

/** What counts for a ray, a sight line or a height. */
export interface Filter {
  layers?: number;
  stopping?: "sight" | "bodies" | "either" | "anything";
  /** The ids of props to pass through. */
  ignore?: ArrayLike<number>;
  ignoreKinematic?: boolean;
  throughUnloaded?: boolean;
}

/** Where a ray meets the world. */
export interface Hit {
  point: Vec3;
  normal: Vec3;
  distance: number;
  fromBehind: boolean;
  /** The id of the prop, if it is one. */
  prop: number | null;
  /** The voxel, if it is one. */
  cell: Vec3 | null;
  triangle: number | null;
  /** What was hit, in a world that was made from a map. */
  instance: Instance | null;
}

/** Why a body cannot stand somewhere. */
export interface Refusal {
  reason:
    | "outside"
    | "inside_solid"
    | "in_air"
    | "too_steep"
    | "low_ceiling"
    | "near_wall"
    | "near_ledge"
    | "forbidden"
    | "kinematic"
    | "not_loaded";
  /** The same with its measures, such as "headroom 1.2, needs 1.8". */
  message: string;
}

export type LinkTag = "plain" | "ladder" | "lift" | "teleport" | "door";

/** A way between two places that is not a walk. */
export interface Link {
  from: Point;
  to: Point;
  twoWay?: boolean;
  enabled?: boolean;
  /** The length of a walk that costs as much. By default, the distance between its ends. */
  cost?: number;
  /** Bits that a body must all have. */
  flags?: number;
  tag?: LinkTag;
  /** The game's own number, which paths hand back. */
  number?: number;
}

/** One stretch of a path. */
export interface Segment {
  kind: "walk" | "drop" | "jump" | "climb" | "link";
  from: Vec3;
  to: Vec3;
  /** The four points of the line that the body takes. */
  course: Float32Array;
  link: { id: number; tag: LinkTag; number: number } | null;
}

/** Ground that a body can cross freely, and cannot leave on foot. */
export interface Island {
  /** As seen from above, in square world units. */
  planArea: number;
  bounds: Box<Vec3>;
  /** A standable point on it. */
  point: Vec3;
}
