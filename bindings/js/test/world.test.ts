import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CellGrid,
  Crowd,
  Follower,
  hex,
  indexOf,
  Mesh,
  type Point,
  VoxelGrid,
  World,
} from "underfoot";
import { assertNear, box, FROM, TO, triples, yard } from "./common.js";

const GATE = box(9, 0, 7, 10, 3, 10);

test("points, goals and searches come in every form", () => {
  const world = yard();
  const path = world.path(FROM, TO);
  assert.deepEqual(
    world.path({ x: 2, y: 0, z: 2 }, Float64Array.from(TO), { radius: undefined }).points,
    path.points,
  );
  assert.equal(
    world.path(FROM, {
      nearestOf: [
        [11, 0, 2],
        [8, 0, 9],
      ],
    }).goalIndex,
    1,
  );
  assertNear(world.path(FROM, { within: 3, of: [9.5, 0, 2] }).length, 4.5, 0.01);
  assert.equal(world.path(FROM, [9.5, 1, 2]).refusal?.reason, "inside_solid");
  assert.equal(world.path(FROM, TO, { radius: 1.6 }).status, "unreachable");
  assert.equal(world.path(FROM, TO, { radius: 1.6, partial: true }).status, "partial");

  const search = world.beginPath(FROM, TO);
  let turns = 1;
  while (search.resume(1) === "budget_spent") turns++;
  assert(turns > 1);
  assert.deepEqual(search.path().points, path.points);
});

test("an edit applies whole or not at all, and a fork keeps what was", () => {
  const world = yard();
  const [before, path] = [world.fork(), world.path(FROM, TO)];
  const failing = (): unknown =>
    world.edit((edit) => {
      edit.add({ box: GATE });
      assert.equal(world.reachable(FROM, TO), "complete");
      throw new RangeError("the caller's own");
    });
  assert.throws(failing, RangeError);
  assert.deepEqual([world.version, world.isValid(path)], [before.version, true]);

  const [gate] = world.edit((edit) =>
    edit.add({ name: "gate", box: GATE, stopsSight: false }),
  ).added;
  assert.deepEqual(
    [world.isValid(path), world.reachable(FROM, TO), before.reachable(FROM, TO)],
    [false, "unreachable", "complete"],
  );
  assert.deepEqual([...world.linesOfSight([2, 1, 8, 18, 1, 8, 2, 1, 2, 18, 1, 2])], [1, 0]);
  assert.deepEqual(
    [world.propNamed("gate"), world.raycast([2, 1, 8], [1, 0, 0])?.prop],
    [gate, gate],
  );
  assert.deepEqual(
    [...world.rayDistances([2, 1, 8, 1, 0, 0, 2, 1, 2, 3, 0, 0], 50, { ignore: [gate] })],
    [Infinity, 7],
  );
  assertNear(world.closestGap(FROM, TO)?.distance, 1.6, 0.01);

  world.edit((edit) => edit.place(gate, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1]));
  assert.deepEqual(world.prop(gate).bounds, box(9, 5, 7, 10, 8, 10));
  assert.deepEqual(World.open(world.toBytes()).path(FROM, TO).points, path.points);
  assert.equal(World.open(world.toBytes("glb")).reachable(FROM, TO), "complete");
});

test("areas and links change a path, and a follower keeps to it", () => {
  const world = yard();
  const [from, to] = [
    [2, 0, 8.5],
    [18, 0, 8.5],
  ];
  world.edit((edit) => {
    edit.defineArea(1, "mud", 3);
    edit.paintColumnArea([8, 0], [11, 10], 1);
  });
  assertNear(world.path(from, to).cost, 22, 0.05);
  assertNear(world.path(from, to, { costs: { 1: 1 } }).cost, 16);
  assert.equal(world.reachable(from, to, { forbid: [1] }), "unreachable");

  const link = {
    from: [4, 0, 2],
    to: [16, 0, 2],
    tag: "lift",
    cost: 12,
    number: 7,
    flags: 2,
  } as const;
  const [id] = world.edit((edit) => edit.addLink(link)).addedLinks;
  assert(
    world
      .path(FROM, TO)
      .segments()
      .every(({ kind }) => kind === "walk"),
  );
  const follower = new Follower(world.path(FROM, TO, { flags: 3 }), true);
  let at: Point = follower.step(FROM, 100);
  assert.deepEqual(
    [at, follower.isWaiting, follower.segment?.link],
    [link.from, true, { id, tag: "lift", number: 7 }],
  );
  at = follower.step(follower.finishSegment() ?? at, 100);
  assert.deepEqual([at, follower.hasArrived], [TO, true]);
});

test("a survey's triangles and borders measure its islands", () => {
  const world = new World({
    props: [{ box: box(0, -1, 0, 12, 0, 8) }, { box: box(20, -1, 0, 24, 0, 3) }],
  });
  const { islands, positions, triangleIslands, borders } = world.survey({ radius: 0.5 });
  const [areas, corners, ends] = [[0, 0], triples(positions), triples(borders)];
  triangleIslands.forEach((island, n) => {
    const [a, b, c] = corners.slice(3 * n);
    areas[island] += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  });
  [77, 6].forEach((area, n) =>
    [areas[n], islands[n].planArea].forEach((it) => assertNear(it, area, 0.05)),
  );
  const lengths = ends.map((end, n) =>
    n % 2 ? Math.hypot(end[0] - ends[n - 1][0], end[2] - ends[n - 1][2]) : 0,
  );
  assertNear(
    lengths.reduce((a, b) => a + b),
    2 * (11 + 7 + 3 + 2),
    0.05,
  );
});

test("voxels are filled, meshed, and changed through a world", () => {
  const voxels = new VoxelGrid({ blockSize: 0.5, chunkSize: 8 });
  const [turf, rock] = [voxels.addBlock("turf", { color: [0, 1, 0] }), voxels.addBlock("rock")];
  voxels.fillFromHeights(
    [0, 0, 0],
    [2, 9, 1],
    [1, 2, 3, 1, 1, 1],
    [{ block: turf, depth: 1 }, { block: "rock" }],
  );
  assert.deepEqual([...voxels.readRegion([2, 0, 0], [2, 3, 0])], [rock, rock, turf, 0]);
  assert.deepEqual(
    voxels.countByName([0, 0, 0], [9, 9, 9]),
    new Map([
      ["rock", 3],
      ["turf", 6],
    ]),
  );
  assert.deepEqual(voxels.raycast([1.25, 9, 0.25], [0, -1, 0])?.before, [2, 3, 0]);

  voxels.clear();
  voxels.writeRegion([0, -1, 0], [15, -1, 7], new Uint16Array(128).fill(turf));
  const { indices, colors, blocks } = voxels.chunkMesh([0, -1, 0]);
  assert.deepEqual(
    [indices.length, [...colors.subarray(0, 4)], [...blocks]],
    [30, [0, 1, 0, 1], Array(5).fill(turf)],
  );

  const world = new World({ voxels });
  const seen = world.voxels;
  assert.equal(world.cellPath([0, 0, 0], [15, 0, 0], "four").cost, 15);
  const { chunks } = world.edit((edit) => edit.voxels.fillBox([12, -1, 0], [12, -1, 7], null));
  assert.deepEqual([chunks, seen.solidCount, voxels.solidCount], [[[1, -1, 0]], 120, 128]);
  assert.equal(
    world.cellReachable([0, 0, 0], [15, 0, 0], { neighbors: "eight", body: { step: 2 } }),
    "unreachable",
  );
});

test("cell grids search squares and hexes, alone and in a world", () => {
  const grid = new CellGrid([4, 1, 3]);
  grid.fillFromMask({
    width: 4,
    height: 1,
    data: new Uint8ClampedArray(16).fill(255).fill(0, 8, 12),
  });
  assert.equal(grid.reachable([0, 0, 0], [3, 0, 0], "four"), "unreachable");
  const world = new World({ cells: grid });
  world.edit((edit) => edit.cells.setBlocked([2, 0, 2], false));
  const open = world.cells?.clone() as CellGrid;
  assert.equal(world.reachable([0.5, 0, 0.5], [3.5, 0, 0.5]), "complete");
  assert.equal(
    open.path([0, 0, 0], [3, 0, 0], { dear: [{ cells: [2, 0, 2], cost: 5 }], neighbors: "four" })
      .cost,
    11,
  );
  assert.deepEqual(open.field([[3, 0, 0]], Infinity, "four").next([1, 0, 2]), [2, 0, 2]);
  assert(!open.lineOfSight([0, 0, 0], [3, 0, 0]) && world.groundSurfaces().length === 1);

  const hexes = CellGrid.hexagon(5);
  const range = hexes.range([0, 0, 0], 2, { neighbors: "hex", passOnly: hex.ring([0, 0, 0], 1) });
  assert.deepEqual(
    [range.cells.length / 3, range.costTo([2, 0, -1]), range.contains([1, 0, 0])],
    [13, 2, false],
  );
  assert.deepEqual(
    triples(hexes.fieldOfView([0, 0, 0], 2)).sort(),
    triples(hex.range([0, 0, 0], 2)).sort(),
  );
  assert.deepEqual(hex.toOffset(hex.fromOffset(3, -5, "odd_rows"), "odd_rows"), [3, -5]);
});

test("a crowd follows a field, and sees its world's edits", () => {
  const world = yard();
  const [crowd, field] = [new Crowd(world), world.flowField(TO, 100)];
  const [first, second] = [FROM, [2, 0, 5]].map((at) => crowd.add(at, { speed: 6 }));
  const run = (): unknown[] => Array.from({ length: 150 }, () => crowd.step(0.05)).flat();
  crowd.followField(first, field);
  assert.deepEqual(run(), [{ id: first, state: "arrived", status: "complete" }]);
  assertNear(crowd.positions()[3 * indexOf(first)], 18, 0.01);

  world.edit((edit) => edit.add({ box: GATE }));
  crowd.setGoal(second, TO);
  assert.deepEqual(run(), [{ id: second, state: "blocked", status: "unreachable" }]);
});

test("a navmesh is walked by a point", () => {
  const world = new World({
    navmesh: new Mesh(
      [
        [0, 0, 0],
        [0, 0, 8],
        [6, 0, 0],
      ],
      [0, 1, 2],
    ),
  });
  assert.equal(world.defaultBody.radius, 0);
  assertNear(world.path([0, 0, 0], [3, 0, 3]).length, Math.hypot(3, 3));
});
