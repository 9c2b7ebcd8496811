import { adopt, Handle } from "./handle.js";
import { wasm } from "./start.js";
import type { Point, Refusal, Segment, Status, Vec3 } from "./types.js";
import type * as raw from "./wasm/underfoot.js";

/** The way to a goal, or why there is none. Its fields can still be read once it is freed. */
export class Path extends Handle {
  /** @internal */
  declare raw: raw.Path;
  declare readonly status: Status;
  /** Its corners, three numbers each. There are none unless it is `complete` or `partial`. */
  declare readonly points: Float32Array;
  declare readonly length: number;
  declare readonly cost: number;
  /** How many steps the search took. */
  declare readonly steps: number;
  /** Which of the points of `nearestOf` it leads to. */
  declare readonly goalIndex: number | null;
  /** For `bad_start` and `bad_goal`, why the body cannot stand there. */
  declare readonly refusal: Refusal | null;

  /** @internal */
  constructor() {
    super("Path");
    Object.assign(this, this.raw.summary());
  }

  /** How each stretch between two points is covered. */
  segments(): Segment[] {
    return this.raw.segments();
  }
}

/** A search to carry on a few steps at a time, in the version of the world that it began in. */
export class PathSearch extends Handle {
  /** @internal */
  declare raw: raw.PathSearch;

  /** @internal */
  constructor() {
    super("PathSearch");
  }

  /** Takes at most so many steps. It gives `budget_spent` until it has the answer. */
  resume(steps: number): Status {
    return this.raw.resume(steps);
  }

  /** The answer so far. */
  path(): Path {
    return adopt(Path, this.raw.path());
  }
}

/** Moves a position along a path. */
export class Follower extends Handle {
  /** @internal */
  declare raw: raw.Follower;

  /** With `stopsAtLinks`, it waits at each segment that is not a walk until `finishSegment`. */
  constructor(path: Path, stopsAtLinks?: boolean) {
    super("Follower", () => wasm().Follower.create(path, stopsAtLinks));
  }

  get hasArrived(): boolean {
    return this.raw.has_arrived();
  }

  /** Whether it has stopped at a link. */
  get isWaiting(): boolean {
    return this.raw.is_waiting();
  }

  /** The stretch that it is on. */
  get segment(): Segment | null {
    return this.raw.segment();
  }

  /** The position that is `distance` further on. */
  step(position: Point, distance: number): Vec3 {
    return this.raw.step(position, distance);
  }

  /** Skips to the end of the segment, and gives that point. */
  finishSegment(): Vec3 | null {
    return this.raw.finish_segment();
  }

  /** The length left from a position. */
  remaining(position: Point): number {
    return this.raw.remaining(position);
  }
}

/** The way to go at one point of a flow field. */
export interface Heading {
  direction: Vec3;
  /** The next corner. */
  next: Vec3;
  kind: Segment["kind"];
  /** What the rest of the way costs. */
  cost: number;
}

/** The way to one goal from everywhere near it, in the version of the world that it was made in. */
export class FlowField extends Handle {
  /** @internal */
  declare raw: raw.FlowField;

  /** @internal */
  constructor() {
    super("FlowField");
  }

  get status(): Status {
    return this.raw.status();
  }

  /** Null outside the field. */
  heading(at: Point): Heading | null {
    return this.raw.heading(at);
  }

  /** The whole way from a point. */
  path(from: Point): Path {
    return adopt(Path, this.raw.path(from));
  }
}
