import type { Hit, Prop, Vec3 } from "underfoot";
import { moved, raised } from "../level.js";
import { Marks, WHITE } from "../marks.js";
import { rough } from "../page.js";
import type { Bench, Tool } from "./tool.js";

/** The angles about Y at which a doorway is looked for. The axes come first, and win ties. */
const TURNS = [0, 90, 45, 135, 22.5, 67.5, 112.5, 157.5];

interface Doorway {
  /** The middle of its sill. */
  position: Vec3;
  turn: number;
  size: Vec3;
}

export function door({ position, turn, size: [width, height, depth] }: Doorway): Prop {
  const box = { min: [-width / 2, 0, -depth / 2], max: [width / 2, height, depth / 2] };
  return { name: "door", box, transform: { turn, position } };
}

export class DoorTool implements Tool {
  readonly name = "Door";
  readonly hint = "Click in a passage to fit a door across it. Click a door to open or shut it.";
  readonly #bench: Bench;
  readonly #marks: Marks;

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#marks = new Marks(bench.stage);
  }

  hover(hit: Hit | null): void {
    this.#marks.clear();
    if (!hit || this.#doorAt(hit) !== null) return;
    const { position, turn, size } = this.#doorway(hit);
    this.#marks.ghost(raised(position, size[1] / 2), size, WHITE, turn);
  }

  click(hit: Hit): void {
    this.#bench.change(() => {
      const { level } = this.#bench;
      const id = this.#doorAt(hit);
      if (id === null) {
        const doorway = this.#doorway(hit);
        level.edit((edit) => [edit.add(door(doorway))]);
        return `Fitted a door ${rough(doorway.size[0])} wide.`;
      }
      const { box, transform, stopsBodies: wasShut } = level.world.prop(id);
      level.edit((edit) => {
        if (box)
          edit.replace(id, {
            name: "door",
            box,
            transform,
            stopsBodies: !wasShut,
            stopsSight: !wasShut,
          });
        return [id];
      });
      return wasShut ? "Opened the door." : "Shut the door.";
    });
  }

  #doorAt({ prop }: Hit): number | null {
    const placed = prop === null ? null : this.#bench.level.world.prop(prop);
    return placed?.name === "door" && placed.box ? prop : null;
  }

  /** The narrowest way across a point, from wall to wall. */
  #doorway({ point, normal }: Hit): Doorway {
    const {
      level: { world },
      body,
    } = this.#bench;
    const near = moved(point, normal, body.height / 20);
    const sill = world.groundBelow(near)?.point ?? point;
    const [waist, reach] = [raised(sill, body.height / 2), 2.5 * body.height];
    const room = (toward: Vec3): number | undefined =>
      world.raycast(waist, toward, reach, { stopping: "bodies" })?.distance;
    const ways = TURNS.map((turn) => {
      const radians = (turn * Math.PI) / 180;
      const along: Vec3 = [Math.cos(radians), 0, -Math.sin(radians)];
      const sides = [room(moved([0, 0, 0], along, -1)), room(along)];
      // With no wall on a side, it ends a little way out.
      const [left, right] = sides.map((side) => side ?? 0.7 * body.height);
      return { turn, along, left, right, score: (sides[0] ?? reach) + (sides[1] ?? reach) };
    });
    const { turn, along, left, right } = ways.reduce((a, b) => (b.score < 0.95 * a.score ? b : a));
    const height = Math.min(body.height / 2 + (room([0, 1, 0]) ?? reach), 1.6 * body.height);
    const depth = body.height / 8;
    return {
      position: moved(sill, along, (right - left) / 2),
      turn,
      size: [left + right + depth, height, depth],
    };
  }
}
