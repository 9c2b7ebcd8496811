// The scene of bindings/scene/README.md, whose answers are the same in every language.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CellGrid, Crowd, Mesh, NearbyIndex, type Vec3, VoxelGrid, World } from "underfoot";
import { box, ROOT } from "./common.js";

const PRIME = 4294967291;
const BODY = { radius: 0.375, height: 1.75, step: 0.5 };
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

class Hash {
  value = 0;

  integers(...integers: number[]): void {
    for (const n of integers)
      this.value = (this.value * 65599 + (((n % PRIME) + PRIME) % PRIME)) % PRIME;
  }

  numbers(...numbers: number[]): void {
    this.integers(...numbers.map((x) => Math.floor(x * 2 ** 24)));
  }

  name(name: string): void {
    this.integers(...Buffer.from(name));
  }
}

const a = (n: number): Vec3 => [1.5 + 0.75 * n, 0, 2.25 + 3.5 * n];
const b = (n: number): Vec3 => [29.5 - 2.25 * n, n === 6 ? 3 : 0, 3.5 + 3.25 * n];
const raised = ([x, y, z]: Vec3): Vec3 => [x, y + 1.5, z];

function build(): World {
  const voxels = new VoxelGrid();
  voxels.addBlock("stone");
  voxels.addBlock("glass", { transparent: true });
  voxels.fillBox([0, -1, 0], [31, -1, 31], "stone");
  voxels.fillBox([8, 0, 0], [8, 2, 23], "stone");
  voxels.fillBox([20, 0, 20], [27, 0, 27], "stone");
  voxels.fillBox([8, 1, 10], [8, 1, 13], "glass");
  const props = [
    { box: box(-2, 0, -0.5, 2, 2, 0.5), transform: { turn: 30, position: [16, 0, 12] } },
    { mesh: new Mesh([14, 0, 22, 14, 0, 26, 20, 1, 26, 20, 1, 22], [0, 1, 2, 0, 2, 3]) },
  ];
  return new World({ voxels, props, cell: 0.25 });
}

function askWorld(world: World, hash: Hash): void {
  for (const n of EIGHT) {
    const path = world.path(a(n), b(n), BODY);
    hash.name(path.status);
    if (path.status === "complete") {
      hash.integers(path.points.length / 3);
      hash.numbers(...path.points, path.length);
    }
    hash.integers(Number(world.lineOfSight(raised(a(n)), raised(b(n)))));
    const hit = world.raycast(raised(a(n)), [4, -0.25, n - 3]);
    hash.integers(Number(hit !== null));
    if (hit) hash.numbers(...hit.point, hit.distance);
    const ground = world.groundBelow([13.25 + 1.5 * n, 5, 23.5]);
    hash.integers(Number(ground !== null));
    if (ground) hash.numbers(...ground.point);
  }
}

function askCells(hash: Hash): void {
  const grid = new CellGrid([24, 1, 24]);
  grid.fillBox([10, 0, 0], [10, 0, 19], true);
  grid.fillCost([8, 20], [12, 21], 3);
  const { cells, cost } = grid.path([2, 0, 2], [21, 0, 3], "eight");
  hash.integers(cells.length / 3, ...cells);
  hash.numbers(cost);
}

function askNearby(hash: Hash): void {
  const index = new NearbyIndex();
  const ids = Array.from({ length: 64 }, (_, n) => {
    const [x, z] = [(7 * n) % 32, (11 * n) % 29];
    return index.insert(box(x, 0, z, x + 1, 2, z + 1));
  });
  index.update(ids[5], box(15, 0, 15, 16, 2, 16));
  index.remove(ids[6]);
  for (const found of [index.within([16, 1, 16], 6), index.inBox(box(0, 0, 0, 9, 1, 9))]) {
    hash.integers(found.length, ...found);
  }
  const nearest = index.nearest([3, 1, 20], 5);
  hash.integers(nearest.ids.length);
  nearest.ids.forEach((id, n) => {
    hash.integers(id);
    hash.numbers(nearest.distances[n]);
  });
}

function askCrowd(world: World, hash: Hash): void {
  const crowd = new Crowd(world);
  const ids = EIGHT.map((n) => {
    const id = crowd.add(a(n), { ...BODY, speed: 3 });
    crowd.setGoal(id, a(7 - n));
    return id;
  });
  for (let step = 1; step <= 60; step++) {
    crowd.step(0.0625);
    for (const { position, state } of step % 20 === 0 ? ids.map((id) => crowd.agent(id)) : []) {
      hash.numbers(...position);
      hash.name(state);
    }
  }
}

test("the shared scene has its stored hash", () => {
  const [world, hash] = [build(), new Hash()];
  askWorld(world, hash);
  const { chunks } = world.edit((edit) => {
    edit.voxels.fillBox([8, 0, 4], [8, 1, 5], null);
    edit.add({ box: box(8, 0, 24, 9, 3, 32) });
  });
  hash.integers(chunks.length, ...chunks.flat());
  askWorld(world, hash);
  askCells(hash);
  askNearby(hash);
  askCrowd(world, hash);
  assert.equal(hash.value, Number(readFileSync(join(ROOT, "bindings/scene/hash.txt"), "utf8")));
});
