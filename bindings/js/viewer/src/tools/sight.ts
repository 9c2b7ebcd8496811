import type { Hit, Vec3 } from "underfoot";
import { moved, raised } from "../level.js";
import { GREEN, Marks, RED, WHITE } from "../marks.js";
import { rough, say } from "../page.js";
import type { Bench, Tool } from "./tool.js";

/** How far up the body its eyes are. */
const EYES = 0.9;

export class SightTool implements Tool {
  readonly name = "Sight";
  readonly hint = "Click where one body stands, then another, to test the line between their eyes.";
  readonly #bench: Bench;
  readonly #marks: Marks;
  #ends: Vec3[] = [];

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#marks = new Marks(bench.stage);
  }

  click(hit: Hit): void {
    this.#ends = this.#ends.length === 1 ? [this.#ends[0], this.#feet(hit)] : [this.#feet(hit)];
    this.refresh();
  }

  hover(hit: Hit | null): void {
    if (this.#ends.length === 1) this.#show(hit ? [this.#ends[0], this.#feet(hit)] : this.#ends);
  }

  refresh(): void {
    this.#show(this.#ends);
  }

  clear(): void {
    this.#show((this.#ends = []));
  }

  /** A point on a wall is moved off it, or the eyes would be in the wall. */
  #feet({ point, normal }: Hit): Vec3 {
    return moved(point, [normal[0], 0, normal[2]], this.#bench.body.height / 20);
  }

  #show(ends: Vec3[]): void {
    this.#marks.clear();
    say("note-sight", "");
    if (ends.length === 0) return;
    const { level, body } = this.#bench;
    ends.forEach((end) => this.#marks.figure(end, body, WHITE));
    if (ends.length === 1) return;

    const [from, to] = ends.map((end) => raised(end, EYES * body.height));
    const direction = moved(to, from, -1);
    const distance = Math.hypot(...direction);
    if (level.world.lineOfSight(from, to)) {
      this.#marks.line([...from, ...to], GREEN);
      return say("note-sight", `Sight: clear, over ${rough(distance)}.`, "good");
    }
    const hit =
      distance > 0 ? level.world.raycast(from, direction, distance, { stopping: "sight" }) : null;
    const stop = hit?.point ?? from;
    this.#marks.line([...from, ...stop], GREEN);
    this.#marks.line([...stop, ...to], RED);
    this.#marks.ball(stop, body.height / 10, RED);
    const cause = hit ? ` by ${level.nameOf(hit)}, ${rough(hit.distance)} away` : "";
    say("note-sight", `Sight: blocked${cause}.`, "bad");
  }
}
