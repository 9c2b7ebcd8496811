/** A cell of a map. Its y runs along the world's Z. */
export type MapCell = readonly [x: number, y: number];

export type Rect = readonly [x: number, y: number, width: number, height: number];

export type Align = "start" | "center" | "end" | "stretch";

/** A number of cells, enough for its children, a share of what is left, or a part of the whole. */
export type Track = number | "auto" | `${number}fr` | `${number}%`;

/** Paints a stamp's box, in its own coordinates. Pieces are given by name. */
export type Style =
  | readonly ["fill" | "border" | "corners", piece: string]
  | readonly ["fillRect" | "borderRect", rect: Rect, piece: string]
  | readonly ["rect", edge: string, floor: string]
  | readonly ["checker" | "checkerBorder", even: string, odd: string]
  | readonly ["repeatX" | "repeatY", count: number, piece: string]
  | readonly ["cell" | "cellIfEmpty", cell: MapCell, piece: string]
  | readonly ["cellAligned", across: Align, down: Align, piece: string]
  | readonly ["line", from: MapCell, to: MapCell, piece: string]
  | readonly ["circle" | "filledCircle", center: MapCell, radius: number, piece: string]
  | readonly ["polygon" | "filledPolygon", corners: readonly MapCell[], piece: string]
  | readonly ["clear"]
  | readonly ["replace", old: string, replacement: string]
  | readonly ["noise" | "scatterBorder", count: number, seed: number, piece: string]
  | readonly ["weather", old: string, replacement: string, chance: number, seed: number]
  | readonly ["picture", rows: readonly string[], legend: Record<string, string>];

/** Something to paint that has a size but no place. It paints its styles, and then its children. */
export interface Stamp {
  /** A side of 0 takes all the room that there is. */
  size?: readonly [width: number, height: number];
  paint?: readonly Style[];
  /** Records its box as a landmark. */
  tag?: string;

  children?: readonly Stamp[];
  /** How its children are placed: `stack` unless given. */
  layout?: "stack" | "overlay" | "scatter" | "row" | "column" | "grid";
  padding?: number;
  /** For a scatter. */
  seed?: number;
  /** For a row, a column or a grid. */
  gap?: number;
  /** For a row or a column: across it. */
  alignChildren?: Align;
  /** For a row or a column: along it. */
  justify?: Align;
  /** For a row or a column. */
  wrap?: boolean;
  /** For a grid. */
  columns?: readonly Track[];
  /** For a grid. */
  rows?: readonly Track[];
  /** For a grid: a string of names for each row, such as `"hall hall ."`. */
  areas?: readonly string[];

  /** Its place in a stack. */
  at?: MapCell;
  align?: readonly [across: Align, down: Align];
  /** Its place in a grid, by name. */
  area?: string;
  /** Its place in a grid, counted in tracks. */
  tracks?: Rect;
  /** Its share of the spare room in a row or a column. */
  expand?: number;
}
