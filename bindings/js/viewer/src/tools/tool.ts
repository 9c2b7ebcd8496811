import type { Body, Hit } from "underfoot";
import type { Level } from "../level.js";
import type { Stage } from "../stage.js";

/** What tools work on. */
export interface Bench {
  readonly stage: Stage;
  readonly level: Level;
  readonly body: Required<Body>;
  /** Does slow work that edits the level, shows what it says, and brings all else up to date. */
  change(work: () => string): void;
}

export interface Tool {
  readonly name: string;
  readonly hint: string;
  readonly settings?: HTMLElement;
  click(hit: Hit, event: MouseEvent): void;
  /** The pointer is over this, or over nothing. */
  hover?(hit: Hit | null): void;
  /** The level or the body has changed. */
  refresh?(): void;
  /** Forgets its marks. */
  clear?(): void;
  /** Another level has been opened. */
  reset?(): void;
}
