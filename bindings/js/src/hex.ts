import { wasm } from "./start.js";
import type { Cell, Vec3 } from "./types.js";

export type HexStyle = "pointy" | "flat";

/** Which rows or columns of a rectangular map are pushed on by half a hex. */
export type HexOffset = "odd_rows" | "even_rows" | "odd_columns" | "even_columns";

/** Axial coordinates. Hex (q, r) is the cell `[q, 0, r]`, and lists have three numbers a hex. */
export const hex = {
  /** The fewest steps over open ground. */
  distance: (from: Cell, to: Cell): number => wasm().hex_distance(from, to),
  /** The hexes exactly so many steps away, in order round. */
  ring: (center: Cell, radius: number): Int32Array => wasm().hex_ring(center, radius),
  /** The hexes at most so many steps away. */
  range: (center: Cell, radius: number): Int32Array => wasm().hex_range(center, radius),
  /** A shortest chain along the straight line. */
  line: (from: Cell, to: Cell): Int32Array => wasm().hex_line(from, to),
  fromOffset: (column: number, row: number, offset: HexOffset): Vec3 =>
    wasm().hex_from_offset(column, row, offset),
  toOffset: (hex: Cell, offset: HexOffset): [column: number, row: number] =>
    wasm().hex_to_offset(hex, offset),
};
