import type { Hit, Path, Vec3 } from "underfoot";
import { Marks, RED, WHITE, YELLOW } from "../marks.js";
import { counted, rough, say } from "../page.js";
import type { Bench, Tool } from "./tool.js";

export class PathTool implements Tool {
  readonly name = "Path";
  readonly hint =
    "Click a start, then a goal. The path keeps up with the body and with your edits.";
  readonly #bench: Bench;
  readonly #marks: Marks;
  #ends: Vec3[] = [];

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#marks = new Marks(bench.stage);
  }

  click({ point }: Hit): void {
    this.show(this.#ends.length === 1 ? [this.#ends[0], point] : [point]);
  }

  clear(): void {
    this.show([]);
  }

  refresh(): void {
    this.show(this.#ends);
  }

  show(ends: Vec3[]): void {
    this.#ends = ends;
    this.#marks.clear();
    say("note-path", ends.length === 1 ? "Now click a goal." : "");
    if (ends.length === 0) return;
    const { level, body } = this.#bench;
    ends.forEach((end, nth) => {
      const stance = level.world.settle(end, body);
      this.#marks.figure(stance ?? end, body, stance ? [WHITE, YELLOW][nth] : RED);
    });
    if (ends.length === 1) return;

    const path = level.world.path(ends[0], ends[1], {
      ...body,
      partial: true,
      search: "near_exact",
    });
    const followed = level.world.followGround(path);
    const isComplete = path.status === "complete";
    const points = followed
      .segments()
      .flatMap((it) => (it.kind === "walk" ? [...it.from, ...it.to] : [...it.course]));
    const lift = Math.min(body.step / 2 + body.height / 12, body.height / 2);
    this.#marks.line(points, isComplete ? YELLOW : RED, lift);
    say("note-path", this.#verdict(path), isComplete ? "good" : "bad");
    [path, followed].forEach((it) => it.free());
  }

  #verdict({ status, length, points, refusal }: Path): string {
    if (status === "complete") {
      return `Path: ${rough(length)} long, with ${counted(Math.max(points.length / 3 - 2, 0), "turn")}.`;
    }
    if (refusal) {
      return `No path: the body cannot stand at the ${status === "bad_start" ? "start" : "goal"} (${refusal.message}).`;
    }
    const { level, body } = this.#bench;
    const gap = level.world.closestGap(this.#ends[0], this.#ends[1], body);
    if (!gap) return `No path: ${status.replace("_", " ")}.`;
    [gap.near, gap.far].forEach((end) => this.#marks.ball(end, body.height / 8, RED));
    return `No path: the goal is on another island. The two are ${rough(gap.distance)} apart at the red dots.`;
  }
}
