import { Handle } from "./handle.js";
import type { Body, Cell, Cells, Status, Vec3 } from "./types.js";
import type * as raw from "./wasm/underfoot.js";

export type Neighbors = "four" | "eight" | "hex" | "fly";

/** Rules for one query. A move costs its length in cells times the cost of the cell entered. */
export interface MoveRules {
  neighbors: Neighbors;
  /** A diagonal needs only its target open, and not every cell that it brushes. */
  cutCorners?: boolean;
  /** The unit covers a box, whose lowest corner is its cell. */
  size?: Cell;
  /** The unit covers the cells around its own. */
  radius?: number;
  /** Other units. */
  blocked?: Cells;
  /** Cells that cost more. */
  dear?: readonly { cells: Cells; cost: number }[];
  /** It may pass through these, but not stop. */
  passOnly?: Cells;
  /** It may stop on these, but not pass through. */
  endsMove?: Cells;
  /** A path has just its ends and its turns. */
  cornersOnly?: boolean;
  /** With no way to a goal, go as near as possible. */
  partial?: boolean;
  /** The most steps of the search. */
  budget?: number;
}

export type Moves = Neighbors | MoveRules;

/** Moves over a world's floors, where a body's height, step and slope count too. */
export type CellWalk = Neighbors | (MoveRules & { body?: Body; countRise?: boolean });

export interface CellPath {
  status: Status;
  /** Three numbers a cell, with both ends. */
  cells: Int32Array;
  cost: number;
  /** How many steps the search took. */
  steps: number;
  /** Which of several goals it leads to. */
  goalIndex: number | null;
}

/** A search to carry on a few steps at a time, on the grid as it was when it began. */
export class CellSearch extends Handle {
  /** @internal */
  declare raw: raw.CellSearch;

  /** @internal */
  constructor() {
    super("CellSearch");
  }

  /** Takes at most so many steps. It gives `budget_spent` until it has the answer. */
  resume(steps: number): Status {
    return this.raw.resume(steps);
  }

  /** The answer so far. */
  path(): CellPath {
    return this.raw.path();
  }
}

/** The cells that a unit can stop on, with the way to each. */
export class CellRange extends Handle {
  /** @internal */
  declare raw: raw.CellRange;
  declare readonly status: Status;
  /** Three numbers a cell. */
  declare readonly cells: Int32Array;

  /** @internal */
  constructor() {
    super("CellRange");
    Object.assign(this, this.raw.summary());
  }

  contains(cell: Cell): boolean {
    return this.raw.contains(cell);
  }

  costTo(cell: Cell): number | null {
    return this.raw.cost_to(cell);
  }

  pathTo(cell: Cell): CellPath {
    return this.raw.path_to(cell);
  }
}

/** For each cell, the cost to the nearest source and the next move. */
export class CellField extends Handle {
  /** @internal */
  declare raw: raw.CellField;
  declare readonly status: Status;
  /** Three numbers a cell. */
  declare readonly cells: Int32Array;

  /** @internal */
  constructor() {
    super("CellField");
    Object.assign(this, this.raw.summary());
  }

  cost(cell: Cell): number | null {
    return this.raw.cost(cell);
  }

  next(cell: Cell): Vec3 | null {
    return this.raw.next(cell);
  }

  /** Which of the sources is nearest. */
  sourceIndex(cell: Cell): number | null {
    return this.raw.source_index(cell);
  }

  pathFrom(cell: Cell): CellPath {
    return this.raw.path_from(cell);
  }
}
