// The scene, and each way of running a tick on it.

import { createRequire } from "node:module";
import { indexOf, Nearby, NearbyIndex } from "underfoot";

export const Original: typeof Nearby = createRequire(import.meta.url)("nearby-js");

export const COUNT = Number(process.env.OBJECTS ?? 100_000);
const BIN = 5;
/** Just under a bin, which is as far as 27 bins are sure to reach. */
const RADIUS = BIN - 2 ** -12;
/** The first is not timed: it warms up the compiler. */
const TICKS = 4;

export interface Scene {
  /** Three numbers an object, for each tick and the start. */
  centres: Float32Array[];
  sizes: Float32Array;
}

/** Moves everything, and then answers for each object with the count and the sum of those found. */
export interface Contender {
  move(centres: Float32Array): void;
  ask(centres: Float32Array, answers: Float64Array): void;
}

/** Boxes with sides of 0.5 to 1.5 that move 0.2 a tick. Every corner is exact as a 32-bit float. */
export function scene(extent: number[]): Scene {
  let state = 1;
  const next = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const filled = (value: (axis: number, at: number) => number): Float32Array =>
    Float32Array.from(
      { length: 3 * COUNT },
      (_, at) => extent[at % 3] && Math.round(value(at % 3, at) * 1024) / 1024,
    );
  const centres = [filled((axis) => (next() - 0.5) * extent[axis])];
  const steps = filled(() => (next() - 0.5) * 0.4);
  for (let tick = 0; tick < TICKS; tick++)
    centres.push(filled((_, at) => centres[tick][at] + steps[at]));
  return { centres, sizes: filled(() => 0.5 + next()) };
}

/** The same code for both libraries. With `exact`, it keeps only what is within one bin's distance. */
export function byObject(
  Class: typeof Nearby,
  { centres: [start], sizes }: Scene,
  exact: boolean,
): Contender {
  const nearby = new Class<number>(1e5, 1e5, 1e5, BIN);
  const objects = Array.from({ length: COUNT }, (_, id) => {
    const at = 3 * id;
    const box = nearby.createBox(
      start[at],
      start[at + 1],
      start[at + 2],
      sizes[at],
      sizes[at + 1],
      sizes[at + 2],
    );
    return nearby.createObject(id, box);
  });
  objects.forEach((object) => nearby.insert(object));
  return {
    move(to) {
      for (let id = 0, at = 0; id < COUNT; id++, at += 3) {
        nearby.update(
          objects[id],
          to[at],
          to[at + 1],
          to[at + 2],
          sizes[at],
          sizes[at + 1],
          sizes[at + 2],
        );
      }
    },
    ask(centres, answers) {
      for (let id = 0; id < COUNT; id++) {
        const [x, y, z] = [centres[3 * id], centres[3 * id + 1], centres[3 * id + 2]];
        for (const other of nearby.query(x, y, z).keys()) {
          if (exact) {
            const { box } = other;
            const dx = Math.max(box.minX - x, x - box.maxX, 0);
            const dy = Math.max(box.minY - y, y - box.maxY, 0);
            const dz = Math.max(box.minZ - z, z - box.maxZ, 0);
            if (dx * dx + dy * dy + dz * dz > RADIUS * RADIUS) continue;
          }
          answers[2 * id]++;
          answers[2 * id + 1] += other.id;
        }
      }
    },
  };
}

export function inBulk({ centres: [start], sizes }: Scene): Contender {
  const [index, corners] = [new NearbyIndex(), new Float32Array(6 * COUNT)];
  const boxes = (centres: Float32Array): Float32Array => {
    for (let at = 0; at < centres.length; at++) {
      const corner = 2 * at - (at % 3);
      corners[corner] = centres[at] - sizes[at] / 2;
      corners[corner + 3] = centres[at] + sizes[at] / 2;
    }
    return corners;
  };
  const ids = index.insertAll(boxes(start));
  return {
    move: (centres) => index.updateAll(ids, boxes(centres)),
    ask(centres, answers) {
      const { ids: found, starts } = index.withinAll(centres, RADIUS);
      for (let id = 0; id < COUNT; id++) {
        answers[2 * id] = starts[id + 1] - starts[id];
        for (let at = starts[id]; at < starts[id + 1]; at++)
          answers[2 * id + 1] += indexOf(found[at]);
      }
    },
  };
}
