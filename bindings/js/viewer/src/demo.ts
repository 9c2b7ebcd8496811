// The built-in level: a walled keep and a cottage, on the two banks of a river.

import { type BlockOptions, type Vec3, VoxelGrid, World } from "underfoot";
import { door } from "./tools/door.js";

/** From the cottage's garden to the keep's rampart. */
export const DEMO_PATH: Vec3[] = [
  [42.5, 0, 30.5],
  [7, 3.5, 5],
];

const [WIDTH, DEPTH] = [96, 76];

const BLOCKS: Record<string, BlockOptions> = {
  grass: { color: [0.2, 0.36, 0.11] },
  earth: { color: [0.24, 0.15, 0.09] },
  rock: { color: [0.17, 0.17, 0.19] },
  sand: { color: [0.58, 0.48, 0.27] },
  paving: { color: [0.33, 0.31, 0.28] },
  stone: { color: [0.5, 0.48, 0.44] },
  plaster: { color: [0.8, 0.72, 0.56] },
  timber: { color: [0.3, 0.16, 0.07] },
  tiles: { color: [0.48, 0.11, 0.06] },
  leaves: { color: [0.07, 0.25, 0.09], stopsBodies: false },
  glass: { color: [0.5, 0.75, 0.9], transparent: true },
  water: { color: [0.05, 0.24, 0.5], liquid: true, stopsSight: false },
};

type Range = [first: number, last: number];
type Fill = (x: Range, y: Range, z: Range, block: string | null) => void;

/** The level is laid out in voxels, which are half a unit wide. */
export function demo(): World {
  const voxels = new VoxelGrid({ blockSize: 0.5, ambientOcclusion: true });
  Object.entries(BLOCKS).forEach(([name, options]) => voxels.addBlock(name, options));
  const fill: Fill = (x, y, z, block) =>
    voxels.fillBox([x[0], y[0], z[0]], [x[1], y[1], z[1]], block);
  land(fill);
  keep(fill);
  cottage(fill);
  for (const [x, z] of [
    [6, 56],
    [16, 68],
    [38, 66],
    [72, 8],
    [88, 14],
    [90, 70],
    [70, 69],
    [50, 6],
  ]) {
    const y = groundAt(x, z);
    voxels.fillSphere([x / 2 + 0.25, y / 2 + 3.75, z / 2 + 0.25], 1.8, "leaves");
    fill([x, x], [y, y + 6], [z, z], "timber");
  }
  const props = [door({ position: [22.5, 0, 9], turn: 90, size: [1, 2, 0.25] })];
  const world = new World({ voxels, props, cell: 0.125 });
  voxels.free();
  return world;
}

function fromRiver(x: number, z: number): number {
  return Math.abs(x - 58 - 4 * Math.sin((z - 52) / 11));
}

function groundAt(x: number, z: number): number {
  const hill = (hx: number, hz: number, radius: number, height: number): number =>
    height * Math.max(0, 1 - Math.hypot(x - hx, z - hz) / radius);
  return Math.floor(Math.max(hill(92, 4, 24, 7), hill(6, 72, 20, 5)));
}

function land(fill: Fill): void {
  for (let x = 0; x < WIDTH; x++) {
    for (let z = 0; z < DEPTH; z++) {
      const column = (y: Range, block: string): void => fill([x, x], y, [z, z], block);
      const [top, river] = [groundAt(x, z) - 1, fromRiver(x, z)];
      if (river < 4) {
        column([-6, -2], "water");
        continue;
      }
      const isRoad =
        (z >= 50 && z <= 55 && x >= 23 && x < 86) || (x >= 23 && x <= 28 && z > 40 && z < 50);
      column([-6, -5], "rock");
      column([-4, top - 1], "earth");
      column([top, top], river < 5.5 || isRoad ? "sand" : "grass");
    }
  }
  fill([51, 65], [0, 0], [49, 56], "timber");
  for (const z of [49, 56]) {
    fill([51, 65], [2, 2], [z, z], "timber");
    for (const x of [51, 58, 65]) fill([x, x], [1, 3], [z, z], "timber");
  }
}

function keep(fill: Fill): void {
  fill([6, 46], [-1, -1], [6, 42], "paving");
  fill([6, 46], [0, 8], [6, 42], "stone");
  fill([7, 45], [7, 8], [7, 41], null);
  fill([11, 41], [0, 6], [11, 37], null);
  for (let at = 7; at < 46; at += 4) {
    fill([at, at + 1], [8, 8], [6, 42], null);
    if (at < 42) fill([6, 46], [8, 8], [at, at + 1], null);
  }
  // A gate for anyone, and a postern for the slim.
  fill([23, 28], [0, 5], [38, 42], null);
  fill([42, 46], [0, 3], [17, 18], null);
  for (let step = 0; step < 7; step++) {
    fill([34 - 2 * step, 35 - 2 * step], [0, step], [11, 14], "stone");
  }
  fill([19, 21], [0, 6], [11, 14], "stone");
  for (const [x, z] of [
    [3, 3],
    [41, 3],
    [3, 37],
  ]) {
    fill([x, x + 8], [0, 14], [z, z + 8], "stone");
    fill([x + 1, x + 7], [13, 14], [z + 1, z + 7], null);
    for (const at of [2, 5]) {
      fill([x + at, x + at + 1], [14, 14], [z, z + 8], null);
      fill([x, x + 8], [14, 14], [z + at, z + at + 1], null);
    }
  }
  fill([18, 21], [0, 1], [24, 27], "stone");
  fill([19, 20], [1, 1], [25, 26], "water");
}

function cottage(fill: Fill): void {
  fill([74, 87], [0, 5], [32, 43], "plaster");
  fill([75, 86], [0, 5], [33, 42], null);
  for (const x of [74, 87]) for (const z of [32, 43]) fill([x, x], [0, 5], [z, z], "timber");
  fill([77, 79], [0, 3], [43, 43], null);
  fill([77, 79], [-1, -1], [43, 49], "sand");
  fill([82, 84], [2, 3], [43, 43], "glass");
  fill([87, 87], [2, 3], [36, 39], "glass");
  for (let course = 0; course < 7; course++) {
    const [y, z]: Range[] = [
      [6 + course, 6 + course],
      [31 + course, 44 - course],
    ];
    fill([73, 88], y, z, "tiles");
  }
}
